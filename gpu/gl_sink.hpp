#pragma once

#include <memory>

#include "core/graphics_mesh.hpp"
#include "geometry/sink.hpp"

namespace isoscope {

/// Hands kernels the GL buffers of `target` themselves, mapped. Empties `target`.
/// Throws DeviceError if the current GL context is not on CUDA's device.
std::unique_ptr<MeshSink> makeGlSink(GraphicsMesh& target);

}  // namespace isoscope
