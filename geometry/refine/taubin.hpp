#pragma once

#include "geometry/refine/job.hpp"
#include "geometry/refine/normals.hpp"
#include "geometry/refine/walls.hpp"

// Taubin, "A signal processing approach to fair surface design" (1995), with equal weights.
//
// The filter keeps the size of shapes that are coarser than its pass band, and would wipe out a
// blob or a vessel a few samples wide. So where the surface as a whole bends that tightly, both
// steps are shortened, by the factor that brings its frequency to the edge of the band.
namespace isoscope::refining {

inline constexpr float kPassBand = 0.06F;
inline constexpr float kShrink = 0.6F;
inline constexpr float kInflate = 1 / (kPassBand - 1 / kShrink);

/// The neighbours that each vertex is averaged with: all, two along a crease, or none at a corner.
struct Rings {
  const std::uint32_t* starts;
  std::uint32_t* members;
};

struct ListRings {
  Surface surface;
  Rings rings;
  /// The square root of the frequency of a round shape that bends as the ring does. It has a sign,
  /// so that noise cancels among neighbours.
  float* bends;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    const Star star = surface.stars[vertex];
    bends[vertex] = star.role == Role::Corner ? 0 : list(star, vertex);
  }

 private:
  ISOSCOPE_HD float list(const Star& star, std::int64_t vertex) const {
    const glm::vec3 centre = surface.positionOf(vertex);
    std::uint32_t* members = rings.members + rings.starts[vertex];
    std::uint32_t count = 0;
    glm::vec3 pull{0};
    float squares = 0;
    const auto add = [&](std::uint32_t neighbour) {
      members[count++] = neighbour;
      const glm::vec3 spoke = surface.positionOf(neighbour) - centre;
      pull += spoke;
      squares += glm::dot(spoke, spoke);
    };

    const bool isSmooth = star.role == Role::Smooth;
    glm::vec3 area{0};
    surface.walkFan(star.corner, [&](const Blade& blade) {
      area += areaAt(surface, blade.corner, centre);
      if (isSmooth) add(surface.vertexAt(blade.neighbour()));
    });
    if (!isSmooth) {
      for (const Side crease : star.creases) add(surface.otherEnd(crease, vertex));
    }
    if (!isUsable(sizeOf(area)) || !isUsable(squares)) return 0;

    // With s the mean pull across the shape over the spokes' length, the frequency is 2 s^2 for a
    // circle or a ball and 4 s^2 for a tube.
    const float across = glm::dot(pull, glm::normalize(area / sizeOf(area)));
    const float perSquare = (isSmooth ? 3.0F : 2.0F) / (squares * static_cast<float>(count));
    return (isSmooth ? across : std::copysign(glm::length(pull), across)) * std::sqrt(perSquare);
  }
};

struct SetPaces {
  Rings rings;
  const float* bends;
  /// The factor of each vertex's steps, over the size of its ring.
  float* paces;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    const std::uint32_t first = rings.starts[vertex];
    const std::uint32_t end = rings.starts[vertex + 1];
    float sum = bends[vertex];
    for (std::uint32_t member = first; member < end; ++member) sum += bends[rings.members[member]];
    const auto count = static_cast<float>(end - first);
    const float bend = sum / (count + 1);
    const float factor = bend * bend > kPassBand ? kPassBand / (bend * bend) : 1;
    paces[vertex] = first == end ? 0 : factor / count;
  }
};

struct TaubinStep {
  Rings rings;
  const float* paces;
  Walls walls;
  float factor;
  const Vertex* from;
  Vertex* to;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    const Vertex own = from[vertex];
    const std::uint32_t end = rings.starts[vertex + 1];
    glm::vec3 pull{0};
    for (std::uint32_t member = rings.starts[vertex]; member < end; ++member) {
      const Vertex neighbour = from[rings.members[member]];
      pull += neighbour.position - own.position;
    }
    const glm::vec3 moved = own.position + pull * (factor * paces[vertex]);
    to[vertex] = {walls.limit(own.position, moved), own.normal};
  }
};

template <Executor E>
class Taubin {
 public:
  /// Writes the vertices of `surface`, after one round or more, to `result`. `ringSizes` are those
  /// of Adjacency.
  void smooth(const Job<E>& job, const Surface& surface, std::uint32_t* ringSizes,
              const Walls& walls, int rounds, Vertex* result) {
    job.stages.begin("rings");
    const std::int64_t count = surface.vertexCount;
    job.executor.zero(ringSizes + count, sizeof *ringSizes);
    job.executor.exclusiveScan(ringSizes, count + 1);
    // No ring has more members than its vertex has corners.
    const Rings rings{ringSizes, sized(members_, 3 * surface.triangleCount)};
    float* bends = sized(bends_, count);
    float* paces = sized(paces_, count);
    job.forEach("list rings", count, ListRings{surface, rings, bends});
    job.forEach("set paces", count, SetPaces{rings, bends, paces});

    job.stages.begin("smooth");
    Vertex* shrunk = sized(shrunk_, count);
    for (int round = 0; round < rounds; ++round) {
      const Vertex* from = round == 0 ? surface.vertices : result;
      job.forEach("shrink", count, TaubinStep{rings, paces, walls, kShrink, from, shrunk});
      job.forEach("inflate", count, TaubinStep{rings, paces, walls, kInflate, shrunk, result});
    }
  }

 private:
  typename E::template Buffer<std::uint32_t> members_;
  typename E::template Buffer<float> bends_;
  typename E::template Buffer<float> paces_;
  typename E::template Buffer<Vertex> shrunk_;
};

}  // namespace isoscope::refining
