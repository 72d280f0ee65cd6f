// Ear clipping (Meisters 1975, "Polygons have ears"), seen along the polygon's mean normal.
#include "io/meshes/triangulate.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "core/error.hpp"
#include "core/text.hpp"

namespace isoscope::io {
namespace {

// Positive for a left turn.
double turnOf(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

class EarClipper {
 public:
  EarClipper(const StoredMesh& mesh, const Progress& progress)
      : positions_(mesh.positions),
        progress_(progress),
        mostSteps_(200'000'000 + 200 * mesh.triangles.size()) {}

  void mend(std::span<Triangle> fan) {
    step();
    glm::dvec3 normal{0};
    for (const Triangle& triangle : fan) normal += across(triangle);
    const auto facesUp = [&](const Triangle& part) { return glm::dot(across(part), normal) > 0; };
    if (normal == glm::dvec3{0} || std::ranges::all_of(fan, facesUp)) return;
    flatten(fan, normal);
    clip(fan);
  }

 private:
  struct Corner {
    glm::dvec2 at;
    std::uint32_t vertex;
    std::size_t before;
    std::size_t after;
    bool isClipped = false;
  };

  glm::dvec3 across(const Triangle& triangle) const {
    const auto& [a, b, c] = triangle.corners;
    return glm::cross(positions_[b] - positions_[a], positions_[c] - positions_[a]);
  }

  // Drops the axis nearest to the normal, so that the ring runs counter-clockwise.
  void flatten(std::span<const Triangle> fan, glm::dvec3 normal) {
    const glm::dvec3 size = glm::abs(normal);
    int axis = size.x > size.y ? 0 : 1;
    if (size.z > size[axis]) axis = 2;
    const double sign = normal[axis] > 0 ? 1 : -1;
    const std::size_t count = fan.size() + 2;
    ring_.clear();
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t vertex = i < 2 ? fan[0].corners[i] : fan[i - 2].corners[2];
      const glm::dvec3& at = positions_[vertex];
      ring_.push_back({{at[(axis + 1) % 3], sign * at[(axis + 2) % 3]},
                       vertex,
                       (i + count - 1) % count,
                       (i + 1) % count});
    }
    dents_.clear();
    for (const Corner& corner : ring_) {
      if (turnAt(corner) <= 0) dents_.push_back(&corner);
    }
    std::ranges::sort(dents_, {}, leftness);
  }

  static double leftness(const Corner* corner) { return corner->at.x; }

  double turnAt(const Corner& corner) const {
    return turnOf(ring_[corner.before].at, corner.at, ring_[corner.after].at);
  }

  bool isEar(const Corner& corner) {
    const glm::dvec2 a = ring_[corner.before].at;
    const glm::dvec2 b = corner.at;
    const glm::dvec2 c = ring_[corner.after].at;
    if (turnOf(a, b, c) <= 0) return false;
    const double right = std::max({a.x, b.x, c.x});
    for (auto dent = std::ranges::lower_bound(dents_, std::min({a.x, b.x, c.x}), {}, leftness);
         dent != dents_.end() && (*dent)->at.x <= right; ++dent) {
      step();
      const glm::dvec2 at = (*dent)->at;
      // A ring that cuts in to a hole passes some points twice.
      if ((*dent)->isClipped || at == a || at == b || at == c) continue;
      if (turnOf(a, b, at) >= 0 && turnOf(b, c, at) >= 0 && turnOf(c, a, at) >= 0) return false;
    }
    return true;
  }

  void clip(std::span<Triangle> triangles) {
    std::size_t at = 0;
    for (std::size_t done = 0; done < triangles.size(); ++done) {
      // A ring that crosses itself may have no ear. Any corner will do then.
      for (std::size_t left = triangles.size() - done + 2; left > 0 && !isEar(ring_[at]); --left) {
        step();
        at = ring_[at].after;
      }
      Corner& ear = ring_[at];
      triangles[done] = {{ring_[ear.before].vertex, ear.vertex, ring_[ear.after].vertex}};
      ear.isClipped = true;
      ring_[ear.before].after = ear.after;
      ring_[ear.after].before = ear.before;
      at = ring_[ear.after].after;  // passing one keeps the triangles small
    }
  }

  void step() {
    if (++steps_ % 65536 != 0) return;
    progress_.throwIfCancelled();
    if (steps_ <= mostSteps_) return;
    throw LimitError(fmt::format(
        "a concave polygon of {} corners takes too long to split; export the mesh as triangles",
        formatCount(ring_.size())));
  }

  const GrowingArray<glm::dvec3>& positions_;
  const Progress& progress_;
  std::uint64_t mostSteps_;
  std::uint64_t steps_ = 0;
  std::vector<Corner> ring_;
  /// The corners that are not convex, from left to right. Only they can lie in an ear.
  std::vector<const Corner*> dents_;
};

}  // namespace

void triangulatePolygons(StoredMesh& mesh, const Progress& progress) {
  EarClipper clipper{mesh, progress};
  for (const auto& [first, count] : mesh.polygons) clipper.mend({&mesh.triangles[first], count});
  mesh.polygons = {};
}

}  // namespace isoscope::io
