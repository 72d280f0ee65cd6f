#version 450 core
// Lights the G-buffer with a studio rig that moves with the camera. The highlight is the GGX lobe
// of Walter et al. 2007, "Microfacet models for refraction through rough surfaces".

#include "colour.glsl"
#include "octahedral.glsl"
#include "gbuffer.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(binding = 2) uniform sampler2D occlusion;
layout(binding = 0, rgba8) writeonly uniform image2D result;

// sRGB and alpha.
uniform vec4 background;

// Directions are toward the light, in view space.
const vec3 kKeyDirection = normalize(vec3(-0.52, 0.68, 0.52));
const vec3 kKeyLight = vec3(1.0, 0.97, 0.92) * 0.92;
const vec3 kFillDirection = normalize(vec3(0.7, -0.1, 0.7));
const vec3 kFillLight = vec3(0.72, 0.85, 1.0) * 0.10;
const vec3 kRimDirection = normalize(vec3(0.75, 0.4, -0.55));
const vec3 kRimLight = vec3(0.8, 0.9, 1.0) * 0.5;
const vec3 kSkyLight = vec3(0.82, 0.9, 1.0) * 0.17;
const vec3 kGroundLight = vec3(1.0, 0.92, 0.85) * 0.05;
const float kRoughness = 0.19;
const float kReflectance = 0.06;
// What a wireframe line leaves of the light.
const float kInkTransmission = 0.06;

// Interpolates the four nearest cells, preferring those at this pixel's depth.
float ambientAt(ivec2 pixel, float depth) {
  vec2 place = vec2(pixel - cellSize / 2) / cellSize;
  ivec2 first = ivec2(floor(place));
  ivec2 lastCell = textureSize(occlusion, 0) - 1;
  vec2 sum = vec2(0);
  for (int corner = 0; corner < 4; ++corner) {
    ivec2 cell = first + ivec2(corner & 1, corner >> 1);
    vec2 found = texelFetch(occlusion, clamp(cell, ivec2(0), lastCell), 0).xy;
    vec2 share = 1.01 - abs(place - cell);
    float gap = abs(found.y / depth - 1) / (cellSize * pixelPitch);
    sum += vec2(found.x, 1) * share.x * share.y / (4 + gap * gap);
  }
  return sum.x / sum.y;
}

// Lambert's cosine, with the soft terminator of a broad lamp.
float softCosine(vec3 normal, vec3 direction) {
  const float kSpread = 0.3;
  float cosine = dot(normal, direction);
  float penumbra = clamp(cosine + kSpread, 0, 2 * kSpread);
  return max(cosine, penumbra * penumbra / (4 * kSpread));
}

float highlight(vec3 normal, vec3 toEye, vec3 direction) {
  float cosine = max(dot(normal, normalize(toEye + direction)), 0);
  float lobe = kRoughness / (cosine * cosine * (kRoughness * kRoughness - 1) + 1);
  return kReflectance / 4 * lobe * lobe * max(dot(normal, direction), 0);
}

// Leaves most of the range alone, and eases highlights toward white instead of clipping them.
vec3 rollOff(vec3 light) {
  const float kKnee = 0.7;
  vec3 excess = max(light - kKnee, 0);
  return min(light, kKnee) + excess / (1 + excess / (1 - kKnee));
}

uvec2 storedAt(ivec2 pixel) { return texelFetch(surfaces, clamp(pixel, ivec2(0), size - 1), 0).xy; }

uint sideOf(uvec2 surface) { return surface.y >> 24 & 3u; }

// A lone pixel of the other side is a sliver that snapping to the sub-pixel grid turned over, or a
// tie in depth at a silhouette. A neighbour stands in for it.
uvec2 surfaceAt(ivec2 pixel) {
  const ivec2 kSteps[4] = {ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1)};
  uvec2 own = storedAt(pixel);
  uvec2 standIn = own;
  uint sides = 0u;
  for (int i = 0; i < 4; ++i) {
    uvec2 neighbour = storedAt(pixel + kSteps[i]);
    sides |= sideOf(neighbour);
    if (sideOf(neighbour) != 0u) standIn = neighbour;
  }
  return (sides & sideOf(own)) != 0u ? own : standIn;
}

vec3 lightAt(ivec2 pixel, float depth) {
  uvec2 surface = surfaceAt(pixel);
  vec3 albedo = toLinear(unpackUnorm4x8(surface.y).rgb);
  vec3 toEye = -normalize(rayThrough(pixel));
  vec3 normal = visibleNormal(surface.x, toEye);

  float open = ambientAt(pixel, depth);
  // Light that bounces about in a hollow takes on the surface's colour.
  vec3 ambient = open * open * (1 + 0.5 * albedo * (1 - open));
  // The lamps cast no shadows, so occlusion stands in for them.
  vec3 direct = mix(vec3(1), ambient, 0.92);

  // The key lamp is near enough for its light to vary across a flat face.
  vec3 toKey = normalize(kKeyDirection + vec3(0.6 * toEye.xy, 0));
  float grazing = 1 - dot(normal, toEye);
  vec3 diffuse = mix(kGroundLight, kSkyLight, 0.5 + 0.5 * normal.y) * ambient +
                 kKeyLight * softCosine(normal, toKey) * direct +
                 kFillLight * softCosine(normal, kFillDirection) * direct;
  vec3 gloss = kKeyLight * highlight(normal, toEye, toKey) +
               kRimLight * albedo * softCosine(normal, kRimDirection) * grazing * grazing;
  vec3 light = rollOff(albedo * diffuse + gloss * (open * open * open));
  // Squared, so that a half-covered pixel looks half as dark.
  float clear = mix(1, sqrt(kInkTransmission), float(surface.y >> 26) / 63);
  return light * clear * clear;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, size))) return;
  float depth = depthAt(pixel);
  vec4 colour = background;
  if (depth > 0) colour = vec4(dithered(toSrgb(lightAt(pixel, depth)), pixel), 1);
  imageStore(result, pixel, colour);
}
