#pragma once

#include <bit>

#include "geometry/mesh_analyser.hpp"
#include "geometry/pieces/edge_set.hpp"

namespace isoscope::pieces {

struct SurfaceSums {
  double twiceArea = 0;
  /// Signed, in index space.
  double sixVolumes = 0;
  /// In the world, less its origin, which would only cost digits.
  Hull hull;
  std::uint64_t edges = 0;
  std::uint64_t triangles = 0;
  std::uint64_t rimChecksum = 0;
  std::uint32_t vertices = 0;
  std::uint32_t lostEdges = 0;

  ISOSCOPE_HD SurfaceSums operator+(const SurfaceSums& other) const {
    return {twiceArea + other.twiceArea, sixVolumes + other.sixVolumes,
            hull + other.hull,           edges + other.edges,
            triangles + other.triangles, rimChecksum + other.rimChecksum,
            vertices + other.vertices,   lostEdges | other.lostEdges};
  }
};

/// The share of the triangle, the vertex and the spill slot of one index, so that one wait serves
/// all three.
struct SumSurface {
  MeshSpan mesh;
  EdgeSet edges;
  glm::dmat3 axes;
  glm::dmat3 stretchOfArea;

  ISOSCOPE_HD SurfaceSums operator()(std::int64_t index) const {
    const auto place = static_cast<std::uint64_t>(index);
    SurfaceSums sums;
    if (place < mesh.counts.triangles) addTriangle(mesh.triangles[index], sums);
    if (place < mesh.counts.vertices) addVertex(index, sums);
    if (place < edges.spillSlots && edges.spilt[index] != 0) ++sums.edges;
    if (place == 0 && edges.spilt[edges.spillSlots] != 0) sums.lostEdges = 1;
    return sums;
  }

 private:
  ISOSCOPE_HD void addTriangle(Triangle triangle, SurfaceSums& sums) const {
    if (isCollapsed(triangle)) return;
    const glm::dvec3 apex = positionOf(mesh, mesh.triangles[0].corners[0]);
    const glm::dvec3 a = positionOf(mesh, triangle.corners[0]);
    const glm::dvec3 normal = glm::cross(positionOf(mesh, triangle.corners[1]) - a,
                                         positionOf(mesh, triangle.corners[2]) - a);
    sums.twiceArea = glm::length(stretchOfArea * normal);
    sums.sixVolumes = glm::dot(a - apex, normal);
    sums.triangles = 1;
    sums.rimChecksum = rimChecksumOf(triangle);
  }

  ISOSCOPE_HD void addVertex(std::int64_t index, SurfaceSums& sums) const {
    sums.edges = edges.edgesInBucket(index);
    if (sums.edges == 0 && edges.isTop[index] == 0) return;
    const glm::dvec3 position = axes * positionOf(mesh, index);
    sums.hull = {position, position};
    sums.vertices = 1;
  }
};

template <Executor E>
class SurfaceMeasurer {
 public:
  SurfaceMeasures measure(const MeshJob<E>& job, const glm::dmat4& indexToWorld) {
    const MeshCounts counts = job.mesh.counts;
    if (counts.triangles == 0) return {.counts = counts};
    // Few edges spill, unless valences are high. The second table holds every edge there can be.
    constexpr std::uint64_t kFewProbes = 64;
    SurfaceSums sums = sum(job, indexToWorld, counts.triangles / 32 + kFewProbes, kFewProbes);
    if (sums.lostEdges != 0) {
      sums = sum(job, indexToWorld, 4 * counts.triangles, 4 * counts.triangles);
    }
    if (sums.triangles == 0) return {.counts = counts};

    const glm::dvec3 origin{indexToWorld[3]};
    SurfaceMeasures measures{
        .counts = counts,
        .area = sums.twiceArea / 2,
        // Without a rim every edge has at least two triangles, so this count leaves it no more.
        .closed = sums.rimChecksum == 0 && 2 * sums.edges == 3 * sums.triangles,
        .euler = static_cast<std::int64_t>(sums.vertices + sums.triangles - sums.edges),
        .bounds = Box{sums.hull.low + origin, sums.hull.high + origin}};
    if (measures.closed) {
      measures.volume = std::abs(sums.sixVolumes) / 6 * Stretch::by(indexToWorld).ofVolume;
      measures.facesInward = sums.sixVolumes < 0;
    }
    return measures;
  }

 private:
  SurfaceSums sum(const MeshJob<E>& job, const glm::dmat4& indexToWorld, std::uint64_t minSlots,
                  std::uint64_t maxProbes) {
    constexpr std::string_view kPurpose = "counting the mesh's edges";
    const MeshCounts counts = job.mesh.counts;
    const std::uint64_t slots = std::bit_ceil(minSlots);
    job.stages.begin("edges");
    job.resetToZero(buckets_, counts.vertices, kPurpose);
    job.resetToZero(isTop_, counts.vertices, kPurpose);
    job.resetToZero(spilt_, slots + 1, kPurpose);
    const EdgeSet edges{buckets_.data(), isTop_.data(), spilt_.data(), slots, maxProbes};
    job.forEach("insert edges", counts.triangles, InsertEdges<true>{job.mesh.triangles, edges});
    job.stages.begin("rims");
    job.forEach("insert rims", counts.triangles, InsertEdges<false>{job.mesh.triangles, edges});

    job.stages.begin("measure");
    return job.template reduce<SurfaceSums>("measure",
                                            std::max({counts.triangles, counts.vertices, slots}),
                                            SumSurface{job.mesh, edges, glm::dmat3{indexToWorld},
                                                       Stretch::by(indexToWorld).ofVectorArea});
  }

  typename E::template Buffer<EdgeBucket> buckets_;
  typename E::template Buffer<std::uint32_t> isTop_;
  typename E::template Buffer<std::uint64_t> spilt_;
};

}  // namespace isoscope::pieces
