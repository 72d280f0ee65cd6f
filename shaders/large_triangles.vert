#version 450 core
// The patches that the compute rasteriser leaves to the hardware.
#extension GL_ARB_shader_draw_parameters : require

#include "projection.glsl"
#include "subpixels.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) flat out uint firstOfPatch;

void main() {
  vec3 point = toPicture(position);
  // Snapped here, since the hardware might round a vertex the other way than its neighbour did.
  if (point.z > nearPlane && all(lessThan(abs(point.xy), size * point.z))) {
    precise float nearness = 1 / point.z;
    point.xy = (vec2(snapped(point, nearness)) / kSubpixels - 0.5 * (size - 1)) * point.z;
  }
  gl_Position = toClip(point);
  firstOfPatch = uint(gl_BaseInstanceARB);
}
