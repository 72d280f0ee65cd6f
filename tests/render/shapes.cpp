#include "tests/render/shapes.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numbers>

namespace isoscope {

Mesh ball(float radius, int rings) {
  const auto bands = static_cast<std::uint32_t>(rings);
  const std::uint32_t around = 2 * bands;
  const float step = std::numbers::pi_v<float> / static_cast<float>(rings);
  Mesh mesh;
  mesh.reset({(bands + 1) * around, 2 * bands * around});
  for (std::uint32_t ring = 0; ring <= bands; ++ring) {
    for (std::uint32_t i = 0; i < around; ++i) {
      const float polar = step * static_cast<float>(ring);
      const float azimuth = step * static_cast<float>(i);
      const float width = ring == bands ? 0 : std::sin(polar);
      const glm::vec3 normal{width * std::cos(azimuth), width * std::sin(azimuth), std::cos(polar)};
      const std::uint32_t here = ring * around + i;
      mesh.vertices[here] = {5.0F + radius * normal, packNormal(normal)};
      if (ring == bands) continue;
      const std::uint32_t next = ring * around + (i + 1) % around;
      mesh.triangles[2 * here] = {{here, here + around, next + around}};
      mesh.triangles[2 * here + 1] = {{here, next + around, next}};
    }
  }
  return mesh;
}

Mesh terrain(int side) {
  const auto cells = static_cast<std::uint32_t>(side);
  const std::uint32_t points = cells + 1;
  Mesh mesh;
  mesh.reset({points * points, 2 * cells * cells});
  for (std::uint32_t index = 0; index < points * points; ++index) {
    const glm::vec2 jitter{std::sin(index * 12.9), std::sin(index * 78.2)};
    const glm::vec2 place = (glm::vec2{index % points, index / points} + 0.24F * jitter) * 10.0F /
                            static_cast<float>(side);
    const glm::vec2 sine{std::sin(2 * place.x), std::sin(3 * place.y)};
    const glm::vec2 cosine{std::cos(2 * place.x), std::cos(3 * place.y)};
    mesh.vertices[index] = {{place, 5 + 0.05F * (sine.x + sine.y)},
                            packNormal({-0.1F * cosine.x, -0.15F * cosine.y, 1})};
  }
  for (std::uint32_t cell = 0; cell < cells * cells; ++cell) {
    const std::uint32_t tile = cell / 64;
    const std::uint32_t here =
        (tile / (cells / 8) * 8 + cell / 8 % 8) * points + tile % (cells / 8) * 8 + cell % 8;
    mesh.triangles[2 * cell] = {{here, here + 1, here + points + 1}};
    mesh.triangles[2 * cell + 1] = {{here, here + points + 1, here + points}};
  }
  return mesh;
}

Mesh sheet(glm::vec3 corner, glm::vec3 first, glm::vec3 second) {
  const std::uint32_t normal = packNormal(glm::cross(first, second));
  Mesh mesh;
  mesh.reset({4, 2});
  mesh.vertices[0] = {corner, normal};
  mesh.vertices[1] = {corner + first, normal};
  mesh.vertices[2] = {corner + first + second, normal};
  mesh.vertices[3] = {corner + second, normal};
  mesh.triangles[0] = {{0, 1, 2}};
  mesh.triangles[1] = {{0, 2, 3}};
  return mesh;
}

Mesh wall(float y) { return sheet({0, y, 0}, {0, 0, 10}, {10, 0, 0}); }

Mesh moved(Mesh mesh, const glm::dmat4& transform) {
  const glm::mat3 forNormals{glm::transpose(glm::inverse(glm::dmat3{transform}))};
  for (Vertex& vertex : mesh.vertices) {
    vertex = {glm::vec3{transform * glm::dvec4{vertex.position, 1}},
              packNormal(forNormals * unpackNormal(vertex.normal))};
  }
  return mesh;
}

}  // namespace isoscope
