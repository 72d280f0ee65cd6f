#pragma once

#include <optional>

#include "core/grid.hpp"
#include "core/progress.hpp"
#include "geometry/sink.hpp"
#include "geometry/timed.hpp"

namespace isoscope {

/// Where a picture is taken from, in the world.
struct Viewpoint {
  glm::dvec3 eye{0};
  /// The size of a pixel at distance 1.
  double pixelSize = 0;

  bool operator==(const Viewpoint&) const = default;
};

/// How far a split has to move the surface to be made.
struct Tolerance {
  /// In world units, or with a viewpoint in pixels.
  double distance = 0;
  std::optional<Viewpoint> viewpoint;

  bool operator==(const Tolerance&) const = default;
};

struct Refinement {
  /// Of Taubin's smoothing, each a shrinking and an inflating step.
  int smoothingRounds = 0;
  /// Of Loop's subdivision: exactly so many, or with a tolerance at most.
  int subdivisionLevels = 0;
  std::optional<Tolerance> tolerance;
  /// The planes of the outermost samples, in index space. Triangles in one of them are a cap, which
  /// stays flat and keeps a sharp rim. An open rim stays in its wall, and no vertex crosses one.
  std::optional<Box> walls;

  bool operator==(const Refinement&) const = default;
};

/// Throws UsageError for a count or tolerance that is negative or no number, and LimitError if 32
/// bits cannot number the triangles that uniform subdivision would give, with a tolerance too.
void checkRefinement(MeshCounts counts, const Refinement& refinement);

/// Smooths a mesh and then subdivides it. It keeps its scratch memory between calls.
///
/// An edge with one triangle, or with three or more, is a crease, and so is the rim of a cap.
/// A vertex on two creases moves only along them. These are corners, and stay: a vertex on more
/// creases, one with a single triangle, one where sheets only touch, and one where walls meet.
class Refiner : public Timed {
 public:
  /// The input's vertices come first, in their order, and all normals are made anew. Triangles that
  /// name a vertex twice are dropped. The same arguments always give the same bytes.
  /// `mesh` is not in the memory of `sink`. Throws as checkRefinement does, or MemoryError.
  virtual MeshCounts refine(const MeshSpan& mesh, const glm::dmat4& indexToWorld,
                            const Refinement& refinement, MeshSink& sink,
                            const Progress& progress) = 0;
};

}  // namespace isoscope
