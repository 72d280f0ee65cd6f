#version 450 core
// Copies every stride-th vertex of a stretch of a mesh.
layout(local_size_x = 64) in;

layout(std430, binding = 0) readonly buffer Stretch { uvec4 vertices[]; };
layout(std430, binding = 1) writeonly buffer Sampled { uvec4 sampled[]; };

uniform uint stride;
uniform uint count;
uniform uint firstSampled;

void main() {
  const uint index = gl_GlobalInvocationID.x;
  if (index < count) sampled[firstSampled + index] = vertices[index * stride];
}
