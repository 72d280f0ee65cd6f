#include "core/progress.hpp"

#include <utility>

#include "core/error.hpp"

namespace isoscope {

Progress::Progress(std::function<void(const State&)> onChange) : onChange_(std::move(onChange)) {}

void Progress::begin(std::string stage) {
  throwIfCancelled();
  {
    const std::scoped_lock lock{mutex_};
    state_ = {std::move(stage), 0};
  }
  if (onChange_) onChange_(state());
}

void Progress::advance(double fraction) {
  throwIfCancelled();
  {
    const std::scoped_lock lock{mutex_};
    if (fraction < state_.fraction + 0.01) return;
    state_.fraction = fraction;
  }
  if (onChange_) onChange_(state());
}

void Progress::warn(std::string message) {
  const std::scoped_lock lock{mutex_};
  warnings_.push_back(std::move(message));
}

void Progress::throwIfCancelled() const {
  if (cancelled_) throw Cancelled{};
}

Progress::State Progress::state() const {
  const std::scoped_lock lock{mutex_};
  return state_;
}

std::vector<std::string> Progress::takeWarnings() {
  const std::scoped_lock lock{mutex_};
  return std::exchange(warnings_, {});
}

}  // namespace isoscope
