#version 450 core
// Gives patches to a mesh that came without: each is a run of consecutive triangles.

#include "mesh_blocks.glsl"
#include "patches.glsl"

const uint kLanes = 32u;
layout(local_size_x = 32) in;

layout(std430, binding = 0) restrict writeonly buffer Patches { Patch patches[]; };

uniform uint patchCount;
uniform uint triangleCount;
uniform uint runLength;

shared vec3 lows[kLanes];
// With the size of the largest triangle.
shared vec4 highs[kLanes];

void main() {
  uint lane = gl_LocalInvocationID.x;
  uint number = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  uint first = min(number, patchCount - 1u) * runLength;
  uint count = min(runLength, triangleCount - first);
  vec3 low = vec3(3e38);
  vec4 high = vec4(-3e38);
  for (uint index = lane; index < count; index += kLanes) {
    uvec3 triangle = triangleAt(first + index);
    vec3 a = positionAt(triangle.x);
    vec3 b = positionAt(triangle.y);
    vec3 c = positionAt(triangle.z);
    vec3 from = min(a, min(b, c));
    vec3 to = max(a, max(b, c));
    low = min(low, from);
    high = max(high, vec4(to, max(to.x - from.x, max(to.y - from.y, to.z - from.z))));
  }
  lows[lane] = low;
  highs[lane] = high;
  barrier();
  if (lane != 0u || number >= patchCount) return;
  for (uint other = 1u; other < kLanes; ++other) {
    low = min(low, lows[other]);
    high = max(high, highs[other]);
  }
  patches[number] =
      Patch(float[](low.x, low.y, low.z), float[](high.x, high.y, high.z), high.w, first, count);
}
