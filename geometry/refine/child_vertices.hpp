#pragma once

#include "geometry/refine/splits.hpp"

// The vertices of a Division: first the old, then the new. Their normals come from the parent's
// adjacency, so the last level, which is three quarters of all, needs none of its own.
namespace isoscope::refining {

/// Calls visit(side, links, vertex) for each new vertex that a triangle leads.
template <class Visit>
ISOSCOPE_HD void forEachLedMiddle(const Division& division, std::int64_t triangle, Visit&& visit) {
  unsigned led = division.choices[triangle] >> Division::kLedShift;
  if (led == 0) return;
  const Links links = division.parent.links[triangle];
  const Split split = division.splits[triangle];
  for (; led != 0; led &= led - 1) {
    const Side side = sideOf(triangle, static_cast<int>((led & (0 - led)) / 2));
    visit(side, links, split.middleOf(side));
  }
}

/// A vertex moves if an edge of its own is split.
struct PlaceOld {
  Division division;
  Vertex* placed;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    const Star star = division.parent.stars[vertex];
    bool moves =
        star.role == Role::Crease && (isSplit(star.creases[0]) || isSplit(star.creases[1]));
    const glm::vec3 shift = shiftOfVertex(division.parent, vertex, star, [&](const Blade& blade) {
      moves = moves || isSplit(blade.corner) || isSplit(before(blade.corner));
    });
    const Vertex own = division.parent.vertices[vertex];
    placed[vertex] = {moves ? own.position + shift : own.position, own.normal};
  }

 private:
  ISOSCOPE_HD bool isSplit(Side side) const {
    return (division.choices[triangleOf(side)] >> placeOf(side) & 1) != 0;
  }
};

/// Each takes the normal of an end, in case its own triangles have no area.
struct PlaceNew {
  Division division;
  Vertex* placed;

  ISOSCOPE_HD void operator()(std::int64_t triangle) const {
    const Surface& parent = division.parent;
    forEachLedMiddle(division, triangle, [&](Side side, const Links& links, std::uint32_t vertex) {
      const Diamond edge = diamondAt(parent, links, side);
      placed[vertex] = {edge.middle() + edge.shift(),
                        parent.vertices[parent.vertexAt(side)].normal};
    });
  }
};

/// The result of PlaceOld and PlaceNew.
struct Placed {
  Division division;
  const Vertex* vertices;

  ISOSCOPE_HD glm::vec3 positionOf(std::uint32_t vertex) const {
    const Vertex whole = vertices[vertex];  // in one load
    return whole.position;
  }
  ISOSCOPE_HD glm::vec3 positionAt(Side corner) const {
    return positionOf(division.parent.vertexAt(corner));
  }
  /// The middle of a side, or if it is whole, the corner `otherwise`.
  ISOSCOPE_HD glm::vec3 middleOr(const Split& split, Side side, Side otherwise) const {
    const std::uint32_t middle = split.middleOf(side);
    return positionOf(middle != kNone ? middle : division.parent.vertexAt(otherwise));
  }
};

struct WriteOldWithNormals {
  Placed placed;
  Vertex* output;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    const Vertex own = placed.vertices[vertex];
    const Side start = placed.division.parent.stars[vertex].corner;
    NormalSum sum;
    if (start != kNone) {
      placed.division.parent.walkFan(start, [&](const Blade& blade) {
        const Side corner = blade.corner;
        const Split split = placed.division.splits[triangleOf(corner)];
        sum.add(glm::cross(placed.middleOr(split, corner, after(corner)) - own.position,
                           placed.middleOr(split, before(corner), before(corner)) - own.position),
                blade.links);
      });
    }
    output[vertex] = {own.position, sum.normal(own.normal)};
  }
};

struct WriteNewWithNormals {
  Placed placed;
  Vertex* output;

  ISOSCOPE_HD void operator()(std::int64_t triangle) const {
    const Division& division = placed.division;
    forEachLedMiddle(division, triangle, [&](Side side, const Links& links, std::uint32_t vertex) {
      const Vertex own = placed.vertices[vertex];
      NormalSum sum;
      sum.add(areaBeside(side, own.position), links);
      if (!links.has(side, Links::kOpen)) {
        const Side mate = links.mateOf(side);
        sum.add(areaBeside(mate, own.position), division.parent.links[triangleOf(mate)]);
      }
      output[vertex] = {own.position, sum.normal(own.normal)};
    });
  }

 private:
  // Of the fan around the middle of `side`, within that side's triangle.
  ISOSCOPE_HD glm::vec3 areaBeside(Side side, glm::vec3 centre) const {
    const Split split = placed.division.splits[triangleOf(side)];
    const Side tip = before(side);
    const glm::vec3 first = placed.positionAt(after(side)) - centre;
    const glm::vec3 second = placed.middleOr(split, after(side), tip) - centre;
    const glm::vec3 third = placed.middleOr(split, tip, tip) - centre;
    const glm::vec3 last = placed.positionAt(side) - centre;
    return glm::cross(first - third, second) + glm::cross(third, last);
  }
};

}  // namespace isoscope::refining
