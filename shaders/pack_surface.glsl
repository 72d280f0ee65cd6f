// Makes a texel of the G-buffer's `surfaces`, as gbuffer.glsl describes it. Needs octahedral.glsl.

// 8 bits each of sRGB red, green and blue.
uniform uint outsideColour;
uniform uint insideColour;

uvec2 packSurface(vec3 normal, bool isOutside, float ink) {
  uint side = isOutside ? outsideColour | 1u << 24 : insideColour | 2u << 24;
  return uvec2(packNormal(normal), side | uint(ink * 63 + 0.5) << 26);
}
