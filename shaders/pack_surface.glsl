// Makes a texel of the G-buffer's `surfaces`, as gbuffer.glsl describes it. Needs octahedral.glsl.

// 8 bits each of sRGB red, green and blue.
uniform uint outsideColour;
uniform uint insideColour;
// Whether normals have the tags of geometry/piece_tag.hpp.
uniform bool coloursPieces;

// The largest piece keeps the surface's colour. The others' hues are a golden angle apart.
uint colourOf(uint packedNormal) {
  uint tag = (packedNormal & 3u) | (packedNormal >> 14 & 12u);
  if (!coloursPieces || tag == 0u) return outsideColour;
  vec3 hue = abs(fract(0.381966 * tag + 0.62 + vec3(0, 2, 1) / 3) * 6 - 3) - 1;
  return packUnorm4x8(vec4(mix(vec3(0.36), vec3(0.88), clamp(hue, 0, 1)), 0));
}

// `packedNormal` is that of any of the triangle's vertices.
uvec2 packSurface(vec3 normal, bool isOutside, float ink, uint packedNormal) {
  uint side = isOutside ? colourOf(packedNormal) | 1u << 24 : insideColour | 2u << 24;
  return uvec2(packNormal(normal), side | uint(ink * 63 + 0.5) << 26);
}
