#include "scene/notice.hpp"

#include <fmt/core.h>

#include "scene/coarser_step.hpp"

namespace isoscope {

std::optional<Notice> failureOf(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const NeedsCoarserStep& error) {
    const auto step = error.step();
    return Notice{
        .kind = Notice::Kind::Failure,
        .text = step ? fmt::format("{}; step {} should fit", error.problem(), *step) : error.what(),
        .step = step};
  } catch (const std::bad_alloc&) {
    return Notice{Notice::Kind::Failure, "not enough memory"};
  } catch (const std::exception& error) {
    return Notice{Notice::Kind::Failure, error.what()};
  }
}

}  // namespace isoscope
