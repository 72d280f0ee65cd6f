#pragma once

#include <optional>
#include <string>

#include "core/error.hpp"
#include "geometry/backend.hpp"

namespace isoscope {

/// The largest that --step takes.
inline constexpr int kCoarsestStep = 1024;

/// An error's text up to its last semicolon.
std::string withoutRemedy(std::string_view message);

/// An extraction that is beyond 32-bit indices or memory, and the step at which it should not be.
/// Its text is for the command line, and ends like "--step 3 should fit".
class NeedsCoarserStep : public LimitError {
 public:
  /// `cause` is what extracting `view` threw. `availableMemory` is the backend's, which stands in
  /// where the cause does not tell how much is free.
  NeedsCoarserStep(const LimitError& cause, const View& view, std::uint64_t availableMemory);

  /// Larger than the view's. None if that would leave no cells.
  std::optional<int> step() const { return step_; }
  /// The size and the limit, without a remedy.
  std::string problem() const;

 private:
  NeedsCoarserStep(const std::string& problem, std::optional<int> step);

  std::optional<int> step_;
};

/// Runs `extract`, which meshes `view`, and turns its LimitError into a NeedsCoarserStep.
template <class Extract>
void offeringCoarserStep(const Backend& backend, const View& view, Extract extract) {
  try {
    extract();
  } catch (const LimitError& error) {
    throw NeedsCoarserStep{error, view, backend.availableMemory()};
  }
}

}  // namespace isoscope
