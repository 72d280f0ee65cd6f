#pragma once

#include "geometry/refine/child_vertices.hpp"

// The triangles of a Division, and their adjacency, which follows from the parent's with no search.
// A triangle's children are consecutive. Index 4 t + c is child c of triangle t, if it has so many,
// so that neighbouring threads write neighbouring memory.
namespace isoscope::refining {

struct Children {
  Division division;
  Patterns patterns = kPatterns;

  ISOSCOPE_HD const Pattern& patternOf(std::int64_t triangle) const {
    return patterns.byNumber[division.patternOf(triangle)];
  }
  ISOSCOPE_HD bool exists(std::int64_t triangle, int child) const {
    return static_cast<unsigned>(child) <= countSides(division.patternOf(triangle));
  }
  /// The children's side on the first or the second half of a parent's.
  ISOSCOPE_HD Side halfOf(Side side, int half) const {
    const std::uint32_t triangle = triangleOf(side);
    return 4 * division.splits[triangle].firstChild +
           patternOf(triangle).halfOf(placeOf(side), half);
  }
};

struct WriteChildren {
  Children children;
  Triangle* output;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const std::int64_t triangle = index >> 2;
    const auto child = static_cast<int>(index & 3);
    if (!children.exists(triangle, child)) return;
    const Pattern& pattern = children.patternOf(triangle);
    const Split& split = children.division.splits[triangle];
    const Triangle& parent = children.division.parent.triangles[triangle];
    Triangle own;
    for (int place = 0; place < 3; ++place) {
      const int point = pattern.pointAt(child, place);
      own.corners[place] = *(point < 3 ? parent.corners + point : split.middles + (point - 3));
    }
    output[std::int64_t{split.firstChild} + child] = own;
  }
};

/// Children are in the order of their parents, so those of a leader lead.
struct LinkChildren {
  Children children;
  Links* output;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const std::int64_t triangle = index >> 2;
    const auto child = static_cast<int>(index & 3);
    if (!children.exists(triangle, child)) return;
    const Pattern& pattern = children.patternOf(triangle);
    const Links parent = children.division.parent.links[triangle];
    const std::uint32_t first = children.division.splits[triangle].firstChild;
    Links own{{}, parent.flags & Links::kCap};
    for (int place = 0; place < 3; ++place) {
      const unsigned beyond = pattern.beyond(child, place);
      if (beyond < Pattern::kOuter) {
        own.mates[place] = 4 * first + beyond;
        continue;
      }
      const Side side = sideOf(triangle, static_cast<int>(beyond - Pattern::kOuter) / 2);
      const auto half = static_cast<int>(beyond & 1);
      own.mates[place] =
          children.halfOf(parent.mateOf(side), parent.has(side, Links::kSameWay) ? half : 1 - half);
      own.flags |= (parent.flags >> placeOf(side) & Links::kOfSide) << place;
    }
    output[first + child] = own;
  }
};

/// A vertex keeps its role.
struct StarOld {
  Children children;
  Star* output;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    const Surface& parent = children.division.parent;
    Star star = parent.stars[vertex];
    if (star.corner != kNone) star.corner = children.halfOf(star.corner, 0);
    if (star.role == Role::Crease) {
      for (Side& crease : star.creases) {
        crease = children.halfOf(crease, parent.vertexAt(crease) == vertex ? 0 : 1);
      }
    }
    output[vertex] = star;
  }
};

struct StarNew {
  Children children;
  Star* output;

  ISOSCOPE_HD void operator()(std::int64_t triangle) const {
    forEachLedMiddle(
        children.division, triangle, [&](Side side, const Links& links, std::uint32_t vertex) {
          const Side leaving = children.halfOf(side, 1);
          output[vertex] = {leaving,
                            {children.halfOf(side, 0), leaving},
                            links.has(side, Links::kCrease) ? Role::Crease : Role::Smooth};
        });
  }
};

}  // namespace isoscope::refining
