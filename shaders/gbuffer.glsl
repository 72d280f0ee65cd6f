// Reads what a rasteriser left for the shading passes. Needs octahedral.glsl.
// View space has x right, y up and the eye at the origin, looking down -z; the pivot is 1 away.

// The near plane's distance over the surface's; 0 where there is no surface.
layout(binding = 0) uniform sampler2D depths;
// x: the packed view-space normal of the side that is seen.
// y, from the low end: 8 bits each of sRGB red, green and blue; 2 bits for the side (0 none,
//    1 outside, 2 inside); 6 bits of the wireframe's ink.
layout(binding = 1) uniform usampler2D surfaces;

uniform ivec2 size;
uniform float nearPlane;
// The width of a pixel at distance 1.
uniform float pixelPitch;
// Occlusion is computed at one pixel in each square cell of this many pixels a side.
uniform int cellSize;

ivec2 pixelOfCell(ivec2 cell) { return min(cell * cellSize + cellSize / 2, size - 1); }

float depthAt(ivec2 pixel) { return texelFetch(depths, pixel, 0).x; }

// Through the pixel's centre, to distance 1.
vec3 rayThrough(ivec2 pixel) { return vec3((vec2(pixel) + 0.5 - 0.5 * size) * pixelPitch, -1); }

// The background comes out as very far, but finite.
vec3 positionOf(ivec2 pixel, float depth) {
  return rayThrough(pixel) * (nearPlane / max(depth, 1e-15));
}

// Interpolated normals can point away from the eye near a silhouette. They are bent back to it.
vec3 visibleNormal(uint packedNormal, vec3 toEye) {
  vec3 normal = normalize(octahedronPoint(unpackSnorm2x16(packedNormal)));
  return normalize(normal + max(0.05 - dot(normal, toEye), 0) * toEye);
}

vec3 normalAt(ivec2 pixel) {
  return visibleNormal(texelFetch(surfaces, pixel, 0).x, -normalize(rayThrough(pixel)));
}
