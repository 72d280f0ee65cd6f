#pragma once

#include "scene/options.hpp"

// Each prints its result on standard output, as text or JSON, or throws Error.
namespace isoscope {

void runInfo(const Settings& settings);
void runMesh(const Settings& settings);
void runSweep(const Settings& settings);
void runRender(const Settings& settings);
void runBench(const Settings& settings);
void runDoctor(const Settings& settings);

}  // namespace isoscope
