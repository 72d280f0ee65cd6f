#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

namespace isoscope {

/// What a long job tells its owner, and how the owner stops it. Safe from any thread.
class Progress {
 public:
  struct State {
    std::string stage;
    double fraction = 0;  ///< Of the stage, 0 to 1.
  };

  Progress() = default;
  /// `onChange` runs on the job's thread, at a new stage and at each further hundredth of it.
  explicit Progress(std::function<void(const State&)> onChange);

  /// Starts a stage, named like "Reading". Throws Cancelled once cancel() was called.
  void begin(std::string stage);
  /// Throws Cancelled once cancel() was called.
  void advance(double fraction);
  /// Notes something that the user should know, but that does not stop the job.
  void warn(std::string message);

  void cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_; }
  void throwIfCancelled() const;

  State state() const;
  /// The warnings since the last call.
  std::vector<std::string> takeWarnings();

 private:
  std::function<void(const State&)> onChange_;
  std::atomic<bool> cancelled_ = false;
  mutable std::mutex mutex_;
  State state_;
  std::vector<std::string> warnings_;
};

}  // namespace isoscope
