#pragma once

#include <functional>
#include <string>

namespace isoscope {

/// Runs `work` in a forked copy of this process, and returns its text. Call it before any thread or
/// GPU has been started. Throws DeviceError if the copy dies, or with the text of what it threw.
std::string inChildProcess(const std::function<std::string()>& work);

}  // namespace isoscope
