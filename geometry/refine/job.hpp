#pragma once

#include <string_view>

#include "core/stages.hpp"
#include "geometry/executor.hpp"
#include "geometry/refine/surface.hpp"

namespace isoscope::refining {

/// Completes "not enough memory for ...".
inline constexpr std::string_view kPurpose = "smoothing and subdividing the mesh";

/// What the stages of one call share.
template <Executor E>
struct Job {
  E& executor;
  Stages<E>& stages;
  const Progress& progress;

  template <class Function>
  void forEach(const char* name, std::int64_t count, const Function& function) const {
    executor.forEachIndex(name, count, function, progress);
  }
};

/// Sizes scratch memory and leaves its contents undefined.
template <class Buffer>
auto* sized(Buffer& buffer, std::int64_t size) {
  buffer.reset(static_cast<std::size_t>(size), kPurpose);
  return buffer.data();
}

/// The memory behind a Surface.
template <Executor E>
struct SurfaceArrays {
  typename E::template Buffer<Vertex> vertices;
  typename E::template Buffer<Triangle> triangles;
  typename E::template Buffer<Links> links;
  typename E::template Buffer<Star> stars;
};

}  // namespace isoscope::refining
