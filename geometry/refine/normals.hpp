#pragma once

#include <cmath>
#include <glm/geometric.hpp>

#include "geometry/refine/surface.hpp"

// Normals are sums of area vectors. Those transform as normals do, so a sum in index space is the
// sum in the world, under any stretch or shear.
namespace isoscope::refining {

ISOSCOPE_HD float sizeOf(glm::vec3 vector) {
  return std::fabs(vector.x) + std::fabs(vector.y) + std::fabs(vector.z);
}

/// Whether one can divide by a sizeOf.
ISOSCOPE_HD bool isUsable(float size) { return size > 1e-36F && size < 1e36F; }

/// Twice the area vector of the triangle at `corner`, whose vertex lies at `centre`.
ISOSCOPE_HD glm::vec3 areaAt(const Surface& surface, Side corner, glm::vec3 centre) {
  return glm::cross(surface.positionAt(after(corner)) - centre,
                    surface.positionAt(before(corner)) - centre);
}

/// As in extraction, the rim of a cap takes the normal of the surface that ends there.
class NormalSum {
 public:
  ISOSCOPE_HD void add(glm::vec3 area, const Links& ofTriangle) {
    if ((ofTriangle.flags & Links::kCap) != 0) {
      cap_ += area;
    } else {
      rest_ += area;
    }
  }

  /// Packed. `otherwise` serves where the triangles have no area, or cancel.
  ISOSCOPE_HD std::uint32_t normal(std::uint32_t otherwise) const {
    // The bevel between two caps is far smaller than this.
    constexpr float kLeastShare = 1.0F / 64;
    const glm::vec3 sum = sizeOf(rest_) > kLeastShare * sizeOf(cap_) ? rest_ : cap_;
    return isUsable(sizeOf(sum)) ? packNormal(sum) : otherwise;
  }

 private:
  glm::vec3 cap_{0};
  glm::vec3 rest_{0};
};

struct WriteWithNormals {
  Surface surface;
  Vertex* output;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    const Vertex own = surface.vertices[vertex];
    const Side start = surface.stars[vertex].corner;
    NormalSum sum;
    if (start != kNone) {
      surface.walkFan(start, [&](const Blade& blade) {
        sum.add(areaAt(surface, blade.corner, own.position), blade.links);
      });
    }
    output[vertex] = {own.position, sum.normal(own.normal)};
  }
};

}  // namespace isoscope::refining
