#pragma once

#include <cmath>
#include <cstring>

#include "geometry/pieces/shell_labels.hpp"

// The terms that are tallied by shell: its box, and then its volume in fixed point within that box.
namespace isoscope::pieces {

/// A shell's box in index space, as keys that only grow. The first of each pair is the high end.
struct ShellBox {
  /// With the vertex that lies there in the lower half.
  std::uint64_t x[2];
  std::uint32_t y[2];
  std::uint32_t z[2];

  ISOSCOPE_HD static ShellBox around(glm::vec3 position, std::uint32_t vertex) {
    const glm::uvec3 key{keyOf(position.x), keyOf(position.y), keyOf(position.z)};
    return {{std::uint64_t{key.x} << 32 | vertex, std::uint64_t{~key.x} << 32 | vertex},
            {key.y, ~key.y},
            {key.z, ~key.z}};
  }

  ISOSCOPE_HD Hull hull() const {
    return {{valueOf(~static_cast<std::uint32_t>(x[1] >> 32)), valueOf(~y[1]), valueOf(~z[1])},
            {valueOf(static_cast<std::uint32_t>(x[0] >> 32)), valueOf(y[0]), valueOf(z[0])}};
  }

  /// The furthest along +x for `end` 0, and along -x for 1.
  ISOSCOPE_HD std::uint32_t vertexAt(int end) const { return static_cast<std::uint32_t>(x[end]); }

  ISOSCOPE_HD ShellBox operator+(const ShellBox& other) const {
    return {{std::max(x[0], other.x[0]), std::max(x[1], other.x[1])},
            {std::max(y[0], other.y[0]), std::max(y[1], other.y[1])},
            {std::max(z[0], other.z[0]), std::max(z[1], other.z[1])}};
  }

  ISOSCOPE_HD void addAtomically(ShellBox& target) const {
    for (int end = 0; end < 2; ++end) {
      atomic::max(target.x + end, x[end]);
      atomic::max(target.y + end, y[end]);
      atomic::max(target.z + end, z[end]);
    }
  }

 private:
  static constexpr std::uint32_t kSign = 1U << 31;

  // Keys are in the order of their values.
  ISOSCOPE_HD static std::uint32_t keyOf(float value) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return (bits & kSign) != 0 ? ~bits : bits | kSign;
  }

  ISOSCOPE_HD static float valueOf(std::uint32_t key) {
    const std::uint32_t bits = (key & kSign) != 0 ? key ^ kSign : ~key;
    float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
  }
};

struct BoxTerm {
  using Sum = ShellBox;
  struct NoFrame {};

  const Vertex* vertices;
  ShellLabels labels;

  ISOSCOPE_HD std::uint32_t shellOf(std::int64_t index) const { return labels.ofVertex[index]; }
  ISOSCOPE_HD static NoFrame frameOf(std::uint32_t /*shell*/) { return {}; }
  ISOSCOPE_HD ShellBox of(std::int64_t index, NoFrame /*frame*/) const {
    const Vertex vertex = vertices[index];
    return ShellBox::around(vertex.position, static_cast<std::uint32_t>(index));
  }
};

/// Takes a shell into the cube from -1 to 1. Its scales are powers of two, which round nothing.
struct ShellFrame {
  glm::vec3 centre;
  glm::vec3 scale;

  ISOSCOPE_HD static ShellFrame of(const Hull& hull) {
    const glm::dvec3 size = hull.high - hull.low;
    return {glm::vec3{(hull.low + hull.high) / 2.0},
            {scaleFor(size.x), scaleFor(size.y), scaleFor(size.z)}};
  }

  ISOSCOPE_HD glm::dvec3 operator()(glm::dvec3 position) const {
    return (position - glm::dvec3{centre}) * glm::dvec3{scale};
  }

 private:
  ISOSCOPE_HD static float scaleFor(double size) {
    int exponent = 0;
    std::frexp(size, &exponent);
    return std::ldexp(1.0F, std::min(-exponent, 126));
  }
};

/// In a shell's frame and about its centre, in fixed point and two's complement.
struct ShellMoments {
  std::uint64_t sixVolumes;
  std::uint64_t twiceVectorArea[3];
  std::uint64_t rimChecksum;

  ISOSCOPE_HD ShellKind kind() const {
    constexpr std::int64_t kRounding = 16;  // of a shell that is flat, and has no inside
    if (rimChecksum != 0) return ShellKind::Open;
    return static_cast<std::int64_t>(sixVolumes) < -kRounding ? ShellKind::Cavity
                                                              : ShellKind::Outer;
  }

  ISOSCOPE_HD ShellMoments operator+(const ShellMoments& other) const {
    return {sixVolumes + other.sixVolumes,
            {twiceVectorArea[0] + other.twiceVectorArea[0],
             twiceVectorArea[1] + other.twiceVectorArea[1],
             twiceVectorArea[2] + other.twiceVectorArea[2]},
            rimChecksum + other.rimChecksum};
  }

  ISOSCOPE_HD void addAtomically(ShellMoments& target) const {
    atomic::add(&target.sixVolumes, sixVolumes);
    for (int axis = 0; axis < 3; ++axis) {
      atomic::add(target.twiceVectorArea + axis, twiceVectorArea[axis]);
    }
    atomic::add(&target.rimChecksum, rimChecksum);
  }
};

struct MomentTerm {
  using Sum = ShellMoments;

  MeshSpan mesh;
  ShellLabels labels;
  const ShellBox* boxes;
  /// 1 in fixed point. No triangle's term is above 4.
  double one;

  ISOSCOPE_HD std::uint32_t shellOf(std::int64_t index) const {
    return labels.of(mesh.triangles[index]);
  }
  ISOSCOPE_HD ShellFrame frameOf(std::uint32_t shell) const {
    return ShellFrame::of(boxes[shell].hull());
  }
  ISOSCOPE_HD ShellMoments of(std::int64_t index, const ShellFrame& frame) const {
    const Triangle triangle = mesh.triangles[index];
    const glm::dvec3 a = frame(positionOf(mesh, triangle.corners[0]));
    const glm::dvec3 normal = one * glm::cross(frame(positionOf(mesh, triangle.corners[1])) - a,
                                               frame(positionOf(mesh, triangle.corners[2])) - a);
    return {rounded(glm::dot(a, normal)),
            {rounded(normal.x), rounded(normal.y), rounded(normal.z)},
            rimChecksumOf(triangle)};
  }

 private:
  // As llround, which is a call on the CPU.
  ISOSCOPE_HD static std::uint64_t rounded(double value) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(value + std::copysign(0.5, value)));
  }
};

}  // namespace isoscope::pieces
