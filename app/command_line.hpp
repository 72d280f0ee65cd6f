#pragma once

namespace isoscope {

/// Does what the arguments say. Returns the exit status: 0 done, 1 failed, 2 wrong usage.
int runCommandLine(int argc, const char* const* argv);

}  // namespace isoscope
