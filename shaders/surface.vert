#version 450 core
// The geometry pass. One of SMOOTH, FLAT and WIREFRAME is defined.

#include "octahedral.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 packedNormal;

// A point of index space near the pivot. Taking it off first keeps close-ups steady in float.
uniform vec3 anchor;
uniform mat4x3 anchoredToView;
uniform mat3 normalToView;
uniform vec2 focalLengths;
uniform float nearPlane;

// In view space: the position if FLAT, else the normal.
layout(location = 0) out vec3 interpolated;

void main() {
  vec3 inView = anchoredToView * vec4(position - anchor, 1);
  // Reversed depth with no far plane.
  gl_Position = vec4(inView.xy * focalLengths, nearPlane, -inView.z);
#ifdef FLAT
  interpolated = inView;
#else
  interpolated = normalize(normalToView * octahedronPoint(packedNormal));
#endif
}
