#pragma once

#include "geometry/refine/job.hpp"
#include "geometry/refine/match_sides.hpp"
#include "geometry/refine/walls.hpp"
#include "geometry/sink.hpp"

// The adjacency of any mesh, with its creases and corners.
namespace isoscope::refining {

/// A star while the triangles report to its vertex.
struct alignas(16) Reports {
  Side corner = kNone;
  /// The leaders of up to two creases, in any order. Both are 0 if there are more.
  Side creases[2]{kNone, kNone};
  /// How many of its corners are lows. Every fan has one or more.
  std::uint32_t lows = 0;
};

/// Whether a corner is lower than those on both sides of it around its vertex.
ISOSCOPE_HD bool isLow(const Links& links, Side corner) {
  const Side arriving = before(corner);
  return (links.has(corner, Links::kOpen) || links.leads(corner)) &&
         (links.has(arriving, Links::kOpen) || links.leads(arriving));
}

struct ClearReports {
  Reports* reports;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const { reports[vertex] = {}; }
};

struct LinkTriangles {
  Surface surface;
  Walls walls;
  const Claims* claims;
  Links* links;
  Reports* reports;

  ISOSCOPE_HD void operator()(std::int64_t triangle) const {
    const Claims claimed = claims[triangle];
    const unsigned held[3]{wallsAt(sideOf(triangle, 0)), wallsAt(sideOf(triangle, 1)),
                           wallsAt(sideOf(triangle, 2))};
    const unsigned cap = held[0] & held[1] & held[2];
    Links own{{}, cap != 0 ? Links::kCap : 0};
    for (int place = 0; place < 3; ++place) {
      const Side side = sideOf(triangle, place);
      const MatchedEdge edge = edgeOf(claims, claimed, side);
      own.mates[place] = edge.mate;
      own.flags |= flagsOf(side, edge, held[place], held[(place + 1) % 3], cap) << place;
    }
    links[triangle] = own;
    for (int place = 0; place < 3; ++place) report(own, sideOf(triangle, place));
  }

 private:
  ISOSCOPE_HD unsigned wallsAt(Side corner) const {
    return walls.exist() ? walls.holding(surface.positionAt(corner)) : 0;
  }

  ISOSCOPE_HD std::uint32_t flagsOf(Side side, MatchedEdge edge, unsigned wallsOfStart,
                                    unsigned wallsOfEnd, unsigned wallsOfTriangle) const {
    const bool sameWay = surface.vertexAt(edge.mate) == surface.vertexAt(side);
    const std::uint32_t way = sameWay ? Links::kSameWay : 0;
    if (edge.isOpen) return way | Links::kOpen | Links::kCrease;
    if (wallsOfStart == 0 || wallsOfEnd == 0) return way;
    const unsigned wallsOfEdge = wallsOfStart & wallsOfEnd;
    const bool isRim =
        wallsOfEdge != 0 && (wallsOfEdge & wallsAt(before(edge.mate))) != wallsOfTriangle;
    return isRim || isInBevel(side) ? way | Links::kCrease : way;
  }

  // The smooth rule would draw the tiny triangle at a corner of the box out along the box's edges.
  ISOSCOPE_HD bool isInBevel(Side side) const {
    return walls.meetAt(surface.positionAt(side)) && walls.meetAt(surface.positionAt(after(side)));
  }

  ISOSCOPE_HD void report(const Links& own, Side side) const {
    if (isLow(own, side)) {
      Reports& to = reports[surface.vertexAt(side)];
      atomic::min(&to.corner, side);
      atomic::add(&to.lows, 1U);
    }
    if (own.has(side, Links::kCrease) && own.leads(side)) {
      reportCrease(reports[surface.vertexAt(side)], side);
      reportCrease(reports[surface.vertexAt(after(side))], side);
    }
  }

  ISOSCOPE_HD static void reportCrease(Reports& to, Side side) {
    for (Side& crease : to.creases) {
      if (atomic::replace(&crease, kNone, side) == kNone) return;
    }
    for (Side& crease : to.creases) atomic::min(&crease, 0U);
  }
};

struct MakeStars {
  Surface surface;
  Walls walls;
  const Reports* reports;
  Star* stars;
  /// How many neighbours each vertex is averaged with.
  std::uint32_t* ringSizes;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    const Reports told = reports[vertex];
    const bool inOrder = told.creases[0] < told.creases[1];
    Star star{
        told.corner,
        {inOrder ? told.creases[0] : told.creases[1], inOrder ? told.creases[1] : told.creases[0]},
        Role::Corner};
    std::uint32_t ringSize = 0;
    if (told.corner != kNone && !walls.meetAt(surface.positionOf(vertex))) {
      std::uint32_t blades = 0;
      std::uint32_t lows = 0;
      const bool closes = surface.walkFan(told.corner, [&](const Blade& blade) {
        ++blades;
        lows += isLow(blade.links, blade.corner) ? 1 : 0;
      });
      const bool isOneFan = lows == told.lows;
      if (star.creases[1] == kNone) {
        if (closes && isOneFan) {
          star.role = Role::Smooth;
          ringSize = blades;
        }
      } else if ((blades > 1 || !isOneFan) && canSlide(star, vertex)) {
        star.role = Role::Crease;
        ringSize = 2;
      }
    }
    stars[vertex] = star;
    ringSizes[vertex] = ringSize;
  }

 private:
  // Whether it has just two creases, and they keep to its walls.
  ISOSCOPE_HD bool canSlide(const Star& star, std::int64_t vertex) const {
    if (star.creases[0] == star.creases[1]) return false;
    unsigned left = 0;
    for (const Side crease : star.creases) {
      left |= ~walls.holding(surface.positionOf(surface.otherEnd(crease, vertex)));
    }
    return (walls.holding(surface.positionOf(vertex)) & left) == 0;
  }
};

struct CountKept {
  const Triangle* triangles;
  std::uint32_t* counts;

  ISOSCOPE_HD void operator()(std::int64_t triangle) const {
    counts[triangle] = isCollapsed(triangles[triangle]) ? 0 : 1;
  }
};

struct CopyKept {
  const Triangle* triangles;
  const std::uint32_t* places;
  Triangle* kept;

  ISOSCOPE_HD void operator()(std::int64_t triangle) const {
    if (!isCollapsed(triangles[triangle])) kept[places[triangle]] = triangles[triangle];
  }
};

template <Executor E>
class Adjacency {
 public:
  /// `mesh` without its collapsed triangles. What the result does not share with it is in `arrays`.
  Surface build(const Job<E>& job, const MeshSpan& mesh, const Walls& walls,
                SurfaceArrays<E>& arrays) {
    job.stages.begin("adjacency");
    Surface surface{.vertices = mesh.vertices,
                    .triangles = mesh.triangles,
                    .vertexCount = static_cast<std::int64_t>(mesh.counts.vertices),
                    .triangleCount = static_cast<std::int64_t>(mesh.counts.triangles)};
    while (!match(job, surface)) dropCollapsed(job, surface, arrays);

    Links* links = sized(arrays.links, surface.triangleCount);
    Star* stars = sized(arrays.stars, surface.vertexCount);
    Reports* reports = sized(reports_, surface.vertexCount);
    surface.links = links;
    surface.stars = stars;
    job.forEach("clear reports", surface.vertexCount, ClearReports{reports});
    job.forEach("link triangles", surface.triangleCount,
                LinkTriangles{surface, walls, claims_.data(), links, reports});
    job.forEach("make stars", surface.vertexCount,
                MakeStars{surface, walls, reports, stars, sized(words_, surface.vertexCount + 1)});
    return surface;
  }

  /// Of the surface last built; see MakeStars. There is one entry to spare, and the caller may
  /// change them.
  std::uint32_t* ringSizes() { return words_.data(); }

 private:
  // Fails at a collapsed triangle.
  bool match(const Job<E>& job, const Surface& surface) {
    const std::int64_t size = EdgeTable::sizeFor(surface);
    std::uint32_t* slots = sized(words_, size + 1);
    Claims* claims = sized(claims_, surface.triangleCount);
    job.executor.zero(slots, words_.size() * sizeof *slots);
    job.forEach("clear claims", surface.triangleCount, ClearClaims{claims});
    job.forEach(
        "match sides", surface.triangleCount,
        MatchSides{surface, {slots, static_cast<std::uint64_t>(size)}, claims, slots + size});
    return fetch(job.executor, slots + size) == 0;
  }

  void dropCollapsed(const Job<E>& job, Surface& surface, SurfaceArrays<E>& arrays) {
    std::uint32_t* places = sized(words_, surface.triangleCount + 1);
    job.forEach("count kept", surface.triangleCount, CountKept{surface.triangles, places});
    const std::int64_t count = scanWithTotal(job.executor, places, surface.triangleCount);
    Triangle* kept = sized(arrays.triangles, count);
    job.forEach("copy kept", surface.triangleCount, CopyKept{surface.triangles, places, kept});
    surface.triangles = kept;
    surface.triangleCount = count;
  }

  typename E::template Buffer<std::uint32_t> words_;  // the table, and then the ring sizes
  typename E::template Buffer<Claims> claims_;
  typename E::template Buffer<Reports> reports_;
};

}  // namespace isoscope::refining
