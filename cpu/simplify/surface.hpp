#pragma once

#include <array>
#include <optional>

#include "core/grid.hpp"
#include "cpu/simplify/half_edges.hpp"
#include "cpu/simplify/quadric.hpp"

namespace isoscope::simplifying {

/// What holds a vertex in place. It can only be merged into one that has all of its pins.
using Pins = std::uint8_t;
inline constexpr Pins kWalls = 0x3F;    ///< A bit for each wall that it lies in.
inline constexpr Pins kOutline = 0x40;  ///< It is on the outline of a cap.
inline constexpr Pins kRim = 0x80;

/// A vertex, in one cache line.
struct alignas(64) Node {
  Quadric<float> quadric;
  glm::vec3 position;  ///< In index space.
  HalfEdge edge;       ///< One that leaves it. kNone if it is unused or gone.
  Pins pins;
  /// Its triangles are not one fan, or not finite. No edge of it collapses.
  bool locked;
  /// Its edges that cost less than its present cost have been tried in vain.
  bool refused;
  /// Where it started, in 256ths of the mesh's size.
  std::array<std::uint8_t, 3> home;
};
static_assert(sizeof(Node) == 64);

struct Face {
  std::uint32_t corners[3];  ///< The first is kNone once it is gone.
  HalfEdge twins[3];         ///< kNone on a rim, and where the mesh is no manifold.
};

/// The triangles around a vertex, counter-clockwise. Triangle i lies between neighbours i and i
/// + 1.
struct Fan {
  static constexpr int kMaxValence = 48;

  int triangles = 0;
  int valence = 0;  ///< One more than the triangles on a rim.
  HalfEdge edges[kMaxValence];
  std::uint32_t neighbours[kMaxValence + 1];

  bool isOpen() const { return valence != triangles; }
  std::span<const std::uint32_t> ring() const { return {neighbours, neighbours + valence}; }
};

/// A mesh whose edges can be collapsed in place.
class Surface {
 public:
  /// The longest side of the mesh's box, in the unit of offsets.
  static constexpr double kSize = 1024;

  Surface(const Mesh& mesh, const glm::dmat4& indexToWorld, const std::optional<Box>& walls,
          const Progress& progress);

  HostArray<Node> nodes;
  HostArray<Face> faces;

  std::uint32_t originOf(HalfEdge edge) const {
    return faces[faceOf(edge)].corners[cornerOf(edge)];
  }
  HalfEdge twinOf(HalfEdge edge) const { return faces[faceOf(edge)].twins[cornerOf(edge)]; }

  /// The way between two positions in the world, in a unit that keeps quadrics in float's range.
  glm::dvec3 offset(glm::vec3 from, glm::vec3 to) const {
    return toWorld_ * (glm::dvec3{to} - glm::dvec3{from});
  }
  /// The position at such an offset.
  glm::vec3 shifted(glm::vec3 from, glm::dvec3 by) const {
    return glm::dvec3{from} + toIndex_ * by;
  }
  /// About the spacing of floats at the largest coordinate: in index space, and as an offset.
  float indexGrain() const { return indexGrain_; }
  double grain() const { return grain_; }
  /// Strictly. Everything is, without walls.
  bool isWithinWalls(glm::vec3 position) const;

  /// Of a vertex that is neither locked nor gone. False if it has too many neighbours.
  bool gather(std::uint32_t vertex, Fan& fan) const {
    const HalfEdge first = (nodes[vertex].pins & kRim) != 0
                               ? rewound(nodes[vertex].edge, Fan::kMaxValence)
                               : nodes[vertex].edge;
    HalfEdge edge = first;
    for (int count = 0; count < Fan::kMaxValence - 1; ++count) {
      fan.edges[count] = edge;
      fan.neighbours[count] = originOf(nextOf(edge));
      const HalfEdge back = previousOf(edge);
      edge = twinOf(back);
      if (edge == first || edge == kNone) {
        fan.triangles = count + 1;
        fan.valence = edge == first ? count + 1 : count + 2;
        fan.neighbours[count + 1] = originOf(back);
        return true;
      }
    }
    return false;
  }

 private:
  // Turns clockwise about the edge's origin until a rim stops it, or `steps` times.
  HalfEdge rewound(HalfEdge edge, std::size_t steps) const {
    for (; steps > 0 && twinOf(edge) != kNone; --steps) edge = nextOf(twinOf(edge));
    return edge;
  }

  Box measure(const Mesh& mesh, const glm::dmat4& indexToWorld);
  Pins wallsAt(glm::vec3 position) const;
  Pins wallsOfFace(const Mesh& mesh, HalfEdge edge) const;
  bool isOneFan(std::span<const OutgoingEdges::Entry> edges) const;
  void addPlanes(const Mesh& mesh, HalfEdge edge, Node& node, Quadric<double>& quadric) const;

  glm::dmat3 toWorld_{1};
  glm::dmat3 toIndex_{1};
  float indexGrain_ = 0;
  double grain_ = 0;
  std::optional<std::array<glm::vec3, 2>> walls_;
};

}  // namespace isoscope::simplifying
