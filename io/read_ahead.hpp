#pragma once

#include <filesystem>
#include <thread>

namespace isoscope {

/// Reads a file into the system's cache until the thread is destroyed, so that the disk works while
/// something else starts up. What cannot be read is left for its reader to report.
std::jthread readAhead(const std::filesystem::path& path);

}  // namespace isoscope
