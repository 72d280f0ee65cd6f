#pragma once

#include <string>

namespace isoscope {

/// Light takes a fifth less time, and suits a kernel that has no loop.
enum class Effort { Full, Light };

/// Machine code for a card of `capability`, such as 90, so that a compiler newer than the driver
/// does no harm. It needs no card, and serves any number of threads. NVRTC is loaded on first use,
/// from ISOSCOPE_NVRTC if that is set. Throws NoCompiler, also if it does not know the card.
std::string compileCubin(const std::string& source, int capability, Effort effort = Effort::Full);

}  // namespace isoscope
