#pragma once

#include <cstdint>

#include "core/vertex.hpp"

// A mesh with its adjacency, as half-edges that are implicit in its triangles.
namespace isoscope::refining {

/// 4 t + c is corner c of triangle t, and the side that runs from it to the next corner.
using Side = std::uint32_t;

inline constexpr std::uint32_t kNone = 0xFFFFFFFF;

ISOSCOPE_HD Side sideOf(std::int64_t triangle, int place) {
  return static_cast<Side>(4 * triangle + place);
}
ISOSCOPE_HD std::uint32_t triangleOf(Side side) { return side >> 2; }
ISOSCOPE_HD int placeOf(Side side) { return static_cast<int>(side & 3); }
ISOSCOPE_HD Side after(Side side) { return placeOf(side) == 2 ? side - 2 : side + 1; }
ISOSCOPE_HD Side before(Side side) { return placeOf(side) == 0 ? side + 2 : side - 1; }

/// Selecting keeps the three in registers, where indexing them by a variable would not.
ISOSCOPE_HD std::uint32_t pick(const std::uint32_t (&three)[3], int place) {
  const std::uint32_t early = place == 0 ? three[0] : three[1];
  return place == 2 ? three[2] : early;
}

/// What lies beyond the sides of a triangle. The lowest side on an edge leads it.
struct alignas(16) Links {
  // Flags of a side, shifted left by its place.
  static constexpr std::uint32_t kOpen = 1;          ///< Its edge has one triangle, or over two.
  static constexpr std::uint32_t kCrease = 1 << 3;   ///< Open, a cap's rim, or in a bevel.
  static constexpr std::uint32_t kSameWay = 1 << 6;  ///< Its mate starts where it does.
  static constexpr std::uint32_t kOfSide = kOpen | kCrease | kSameWay;
  /// Of the triangle: it lies in a wall.
  static constexpr std::uint32_t kCap = 1 << 9;

  /// The other side on each edge, or on an open one its leader.
  Side mates[3];
  std::uint32_t flags;

  ISOSCOPE_HD Side mateOf(Side side) const { return pick(mates, placeOf(side)); }
  ISOSCOPE_HD bool has(Side side, std::uint32_t flag) const {
    return (flags >> placeOf(side) & flag) != 0;
  }
  ISOSCOPE_HD bool leads(Side side) const { return side <= mateOf(side); }
};

enum class Role : std::uint32_t { Smooth, Crease, Corner };

/// What lies around a vertex.
struct alignas(16) Star {
  Side corner;      ///< One of its own, or kNone if it has no triangle.
  Side creases[2];  ///< For Role::Crease, a side on each, running either way.
  Role role;
};

/// One triangle of a fan around a vertex.
struct Blade {
  Side corner;
  /// The one of its two sides at the vertex that the walk goes on by.
  Side exit;
  Links links;

  /// The corner at the far end of `exit`.
  ISOSCOPE_HD Side neighbour() const { return exit == corner ? after(corner) : exit; }
};

/// In an executor's memory. It owns nothing.
struct Surface {
  const Vertex* vertices;
  const Triangle* triangles;
  const Links* links;
  const Star* stars;
  std::int64_t vertexCount;
  std::int64_t triangleCount;

  ISOSCOPE_HD std::uint32_t vertexAt(Side corner) const {
    return triangles[triangleOf(corner)].corners[placeOf(corner)];
  }
  ISOSCOPE_HD glm::vec3 positionOf(std::int64_t vertex) const {
    const Vertex whole = vertices[vertex];  // in one load
    return whole.position;
  }
  ISOSCOPE_HD glm::vec3 positionAt(Side corner) const { return positionOf(vertexAt(corner)); }
  /// The end of `side` that is not `vertex`.
  ISOSCOPE_HD std::uint32_t otherEnd(Side side, std::int64_t vertex) const {
    return vertexAt(side) ^ vertexAt(after(side)) ^ static_cast<std::uint32_t>(vertex);
  }

  /// Calls visit(Blade) for each triangle that is reached from `start` around its vertex without
  /// crossing an open edge. Returns whether they close. They may face either way.
  template <class Visit>
  ISOSCOPE_HD bool walkFan(Side start, Visit&& visit) const {
    Side corner = start;
    bool ahead = true;
    bool turned = false;
    while (true) {
      const Blade blade{corner, ahead ? corner : before(corner), links[triangleOf(corner)]};
      if (!turned || corner != start) visit(blade);
      if (blade.links.has(blade.exit, Links::kOpen)) {
        if (turned) return false;
        turned = true;
        corner = start;
        ahead = false;
        continue;
      }
      const Side mate = blade.links.mateOf(blade.exit);
      ahead = ahead != blade.links.has(blade.exit, Links::kSameWay);
      corner = ahead ? after(mate) : mate;
      if (corner == start) return true;
    }
  }
};

}  // namespace isoscope::refining
