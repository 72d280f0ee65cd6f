// Directions in 32 bits, as in core/vertex.hpp (Meyer et al. 2010, "On floating-point normal
// vectors").

vec2 foldOctahedron(vec2 point) {
  return (1 - abs(point.yx)) * mix(vec2(1), vec2(-1), lessThan(point, vec2(0)));
}

// `direction` has any length; zero gives +z.
uint packNormal(vec3 direction) {
  vec2 point = direction.xy / max(dot(abs(direction), vec3(1)), 1e-30);
  return packSnorm2x16(direction.z < 0 ? foldOctahedron(point) : point);
}

// Not of unit length.
vec3 octahedronPoint(vec2 point) {
  float z = 1 - abs(point.x) - abs(point.y);
  return vec3(z < 0 ? foldOctahedron(point) : point, z);
}
