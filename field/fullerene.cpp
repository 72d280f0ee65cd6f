#include "field/fullerene.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <vector>

namespace isoscope {
namespace {

constexpr int kSamples = 128;
constexpr int kHalf = kSamples / 2;
constexpr float kSpacing = 0.08F;  // angstrom
// Bond lengths in angstrom: between two hexagons, and along a pentagon.
constexpr float kDoubleBond = 1.40F;
constexpr float kSingleBond = 1.45F;

// A spherical cloud of electrons, cut off smoothly at `reach`.
struct Cloud {
  glm::vec3 centre;
  float peak;
  float width;
  float reach;

  float density(glm::vec3 point) const {
    const glm::vec3 offset = point - centre;
    const float square = glm::dot(offset, offset);
    if (square >= reach * reach) return 0;
    const float fade = 1 - square / (reach * reach);
    // Gaussian near the centre and exponential further out, as an atom's valence shell is.
    return peak * fade * fade * std::exp(2 - 2 * std::sqrt(1 + square / (width * width)));
  }
};

// A truncated icosahedron: two atoms on each edge of an icosahedron.
std::vector<glm::vec3> atomPositions() {
  constexpr float kEdge = kDoubleBond + 2 * kSingleBond;
  std::vector<glm::vec3> corners;
  for (int corner = 0; corner < 12; ++corner) {
    glm::vec3 position{0};
    position[corner % 3] = (corner / 3 % 2 == 0 ? kEdge : -kEdge) / 2;
    position[(corner + 1) % 3] = (corner < 6 ? kEdge : -kEdge) / 2 * std::numbers::phi_v<float>;
    corners.push_back(position);
  }
  std::vector<glm::vec3> atoms;
  for (const glm::vec3 from : corners) {
    for (const glm::vec3 to : corners) {
      if (std::abs(glm::distance(from, to) - kEdge) < 0.01F) {
        atoms.push_back(glm::mix(from, to, kSingleBond / kEdge));
      }
    }
  }
  return atoms;
}

std::vector<Cloud> clouds() {
  const auto atoms = atomPositions();
  std::vector<Cloud> all;
  for (std::size_t atom = 0; atom < atoms.size(); ++atom) {
    all.push_back({atoms[atom], 3.2F, 0.42F, 1.6F});
    for (std::size_t other = 0; other < atom; ++other) {
      const float length = glm::distance(atoms[atom], atoms[other]);
      if (length > kSingleBond + 0.01F) continue;
      const float peak = length < kDoubleBond + 0.01F ? 0.85F : 0.7F;
      all.push_back({(atoms[atom] + atoms[other]) / 2.0F, peak, 0.32F, 1.0F});
    }
  }
  return all;
}

// The molecule is its own mirror image in all three axes, so one octant is enough.
std::vector<float> positiveOctant() {
  const glm::ivec3 dims{kHalf};
  std::vector<float> octant(countOf(dims));
  for (const Cloud& cloud : clouds()) {
    const glm::ivec3 low = glm::max(glm::ivec3{(cloud.centre - cloud.reach) / kSpacing}, 0);
    const glm::ivec3 high = glm::min(glm::ivec3{(cloud.centre + cloud.reach) / kSpacing} + 1, dims);
    for (int z = low.z; z < high.z; ++z) {
      for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
          octant[flatIndex({x, y, z}, dims)] +=
              cloud.density((glm::vec3{x, y, z} + 0.5F) * kSpacing);
        }
      }
    }
  }
  return octant;
}

int mirrored(int index) { return index < kHalf ? kHalf - 1 - index : index - kHalf; }

}  // namespace

Volume fullereneDensity() {
  const glm::dvec3 origin{(0.5 - kHalf) * kSpacing};
  Volume volume =
      Volume::allocate({.grid = {glm::ivec3{kSamples},
                                 axisAlignedTransform(glm::dvec3{kSpacing}, origin), "angstrom"},
                        .type = SampleType::Float32,
                        .format = "built-in"});
  const auto octant = positiveOctant();
  float* sample = volume.samples<float>().data();
  for (int z = 0; z < kSamples; ++z) {
    for (int y = 0; y < kSamples; ++y, sample += kSamples) {
      const float* row = &octant[flatIndex({0, mirrored(y), mirrored(z)}, glm::ivec3{kHalf})];
      std::reverse_copy(row, row + kHalf, sample);
      std::copy(row, row + kHalf, sample + kHalf);
    }
  }
  return volume;
}

}  // namespace isoscope
