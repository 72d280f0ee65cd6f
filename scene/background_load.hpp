#pragma once

#include <future>

#include "scene/backend_choice.hpp"
#include "scene/dataset.hpp"

namespace isoscope {

/// Starts a backend and loads a source on another thread, while the caller sets up OpenGL.
class BackgroundLoad {
 public:
  BackgroundLoad(BackendWish wish, const Source& source, Progress& progress)
      : progress_(progress), dataset_(std::async(std::launch::async, [=, this] {
          chosen_ = chooseBackendFor(source, wish);
          return loadDataset(*chosen_.backend, source, progress_);
        })) {}
  BackgroundLoad(const BackgroundLoad&) = delete;
  BackgroundLoad& operator=(const BackgroundLoad&) = delete;
  /// Unless the dataset was taken, cancels the Progress and waits for the load to notice.
  ~BackgroundLoad() {
    if (dataset_.valid()) progress_.cancel();
  }

  /// Waits, and throws what the backend or the load threw. Call it once.
  std::shared_ptr<const Dataset> takeDataset() { return dataset_.get(); }
  /// After takeDataset().
  const ChosenBackend& backend() const { return chosen_; }

 private:
  Progress& progress_;
  ChosenBackend chosen_;
  std::future<std::shared_ptr<const Dataset>> dataset_;  // last, as its thread uses the others
};

}  // namespace isoscope
