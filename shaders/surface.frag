#version 450 core
// The geometry pass: fills the buffers that gbuffer.glsl reads. One of SMOOTH, FLAT and WIREFRAME
// is defined. Lines follow Baerentzen et al. 2006, "Single-pass wireframe rendering", but fetch the
// triangle's corners instead of using a geometry shader.

#include "octahedral.glsl"

layout(location = 0) in vec3 interpolated;

// 8 bits each of sRGB red, green and blue.
uniform uint outsideColour;
uniform uint insideColour;

layout(location = 0) out uvec2 surface;

#ifdef WIREFRAME
layout(binding = 0) uniform usamplerBuffer vertices;
// Of this draw call.
layout(std430, binding = 0) readonly buffer Triangles { uint corners[]; };

uniform vec3 anchor;
uniform mat4x3 anchoredToView;
uniform ivec2 size;
uniform float pixelPitch;
// Pixels drawn per pixel of the final picture, along each axis.
uniform float supersample;

// Homogeneous, so that corners behind the eye work too; in final pixels from this fragment.
vec3 cornerOnScreen(uint vertex) {
  vec3 position = uintBitsToFloat(texelFetch(vertices, int(vertex)).xyz);
  vec3 inView = anchoredToView * vec4(position - anchor, 1);
  vec2 fragment = gl_FragCoord.xy - 0.5 * size;
  return vec3((inView.xy / pixelPitch + fragment * inView.z) / supersample, -inView.z);
}

float distanceToEdge(vec3 from, vec3 to) {
  vec3 line = cross(from, to);
  return abs(line.z) / max(length(line.xy), 1e-20);
}

float edgeLength(vec3 from, vec3 to) {
  return length(cross(from, to).xy) / max(abs(from.z * to.z), 1e-20);
}

// How much of a line is on this fragment, 0 to 1.
float ink() {
  // Lines fade to this as triangles shrink to a pixel, where they would cover everything.
  const float kFaintest = 0.25;
  int first = 3 * gl_PrimitiveID;
  uvec3 triangle = uvec3(corners[first], corners[first + 1], corners[first + 2]);
  // A buffer texture reaches some 134 million vertices.
  if (any(greaterThanEqual(triangle, uvec3(textureSize(vertices))))) return kFaintest;

  vec3 a = cornerOnScreen(triangle.x);
  vec3 b = cornerOnScreen(triangle.y);
  vec3 c = cornerOnScreen(triangle.z);
  float nearest = min(distanceToEdge(a, b), min(distanceToEdge(b, c), distanceToEdge(c, a)));
  float longest = max(edgeLength(a, b), max(edgeLength(b, c), edgeLength(c, a)));
  float halfWidth = mix(0.3, 0.6, smoothstep(4, 40, longest));
  float coverage = clamp((halfWidth - nearest) * supersample + 0.5, 0, 1);
  // Lines finer than the pixels would only give moire.
  coverage = mix(0.7, coverage, smoothstep(1, 3, longest));
  return coverage * mix(kFaintest, 1, smoothstep(1, 12, longest));
}
#endif

void main() {
#ifdef FLAT
  // The derivatives lie in the plane of the triangle; their product is on the side of the eye.
  vec3 normal = cross(dFdx(interpolated), dFdy(interpolated));
#else
  vec3 normal = gl_FrontFacing ? interpolated : -interpolated;
#endif
  surface.x = packNormal(normal);
  surface.y = gl_FrontFacing ? outsideColour | 1u << 24 : insideColour | 2u << 24;
#ifdef WIREFRAME
  surface.y |= uint(ink() * 63 + 0.5) << 26;
#endif
}
