#pragma once

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

namespace isoscope::simplifying {

/// A weighted sum of squared distances to planes: x·Ax + 2 b·x + c. Each vertex is the origin of
/// its own, which is why floats are enough to store it.
template <class Real>
struct Quadric {
  using Vector = glm::vec<3, Real>;

  Vector diagonal;  ///< Of A: xx, yy, zz.
  Vector mixed;     ///< Of A: xy, yz, zx.
  Vector b;
  Real c;

  template <class Other>
  Quadric<Other> as() const {
    return {diagonal, mixed, b, static_cast<Other>(c)};
  }

  /// A plane through the origin, whose weight is `weight` times the normal's squared length.
  void addPlane(Vector normal, Real weight) {
    diagonal += weight * normal * normal;
    mixed += weight * normal * Vector{normal.y, normal.z, normal.x};
  }

  Quadric operator+(const Quadric& other) const {
    return {diagonal + other.diagonal, mixed + other.mixed, b + other.b, c + other.c};
  }

  Real trace() const { return diagonal.x + diagonal.y + diagonal.z; }

  /// Ax.
  Vector times(Vector x) const {
    return {diagonal.x * x.x + mixed.x * x.y + mixed.z * x.z,
            mixed.x * x.x + diagonal.y * x.y + mixed.y * x.z,
            mixed.z * x.x + mixed.y * x.y + diagonal.z * x.z};
  }

  /// x·Ax.
  Real along(Vector x) const {
    return glm::dot(diagonal, x * x) + 2 * glm::dot(mixed, x * Vector{x.y, x.z, x.x});
  }

  Real at(Vector x) const { return along(x) + 2 * glm::dot(b, x) + c; }

  /// The same function, with `origin` as its origin.
  Quadric from(Vector origin) const { return {diagonal, mixed, b + times(origin), at(origin)}; }

  /// A + damping I.
  glm::mat<3, 3, Real> matrix(Real damping) const {
    const Vector main = diagonal + damping;
    return {main.x, mixed.x, mixed.z, mixed.x, main.y, mixed.y, mixed.z, mixed.y, main.z};
  }
};

}  // namespace isoscope::simplifying
