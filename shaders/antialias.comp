#version 450 core
// Smooths jagged edges, after Lottes 2009, "FXAA": follows an edge to the nearer end of its stair,
// and blends across it by the share of the pixel that the true edge would cut off.

#include "colour.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D picture;
layout(binding = 0, rgba8) writeonly uniform image2D result;

const float kLeastContrast = 0.08;
const int kLongestStair = 8;

vec4 pixelAt(ivec2 pixel) {
  return texelFetch(picture, clamp(pixel, ivec2(0), textureSize(picture, 0) - 1), 0);
}

// Alpha counts, so that a dark surface has an edge against a transparent background.
float toneOf(vec4 pixel) { return dot(pixel, vec4(0.3, 0.59, 0.11, 0.5)); }

float toneAt(ivec2 pixel) { return toneOf(pixelAt(pixel)); }

// Walks from `pixel` along an edge that has the tone `ours` on this side and `theirs` on the other.
// x: the distance to the end of the stair. y: 1 if the edge there turns into our row, else 0.
vec2 endOfStair(ivec2 pixel, ivec2 along, ivec2 across, float ours, float theirs) {
  float steps = 0.5;
  float drift;
  do {
    pixel += along;
    drift = (toneAt(pixel) + toneAt(pixel + across) - ours - theirs) / (theirs - ours);
  } while (abs(drift) < 0.5 && ++steps < kLongestStair);
  return vec2(steps, drift >= 0.5);
}

// `around` holds the tones to the left, below, to the right and above.
vec4 blendAcrossEdge(ivec2 pixel, vec4 centre, vec4 around) {
  float ours = toneOf(centre);
  vec4 contrast = abs(around - ours);
  // Second differences over the 3x3 block tell a level edge from an upright one.
  vec4 corners = vec4(toneAt(pixel + ivec2(-1, -1)), toneAt(pixel + ivec2(1, -1)),
                      toneAt(pixel + ivec2(-1, 1)), toneAt(pixel + ivec2(1, 1)));
  vec2 bend = 2 * abs(around.xy + around.zw - 2 * ours) +
              abs(corners.xx + corners.yz - 2 * around.yx) +
              abs(corners.zy + corners.ww - 2 * around.wz);
  bool level = bend.y >= bend.x;
  bool forward = level ? contrast.w >= contrast.y : contrast.z >= contrast.x;
  ivec2 along = level ? ivec2(1, 0) : ivec2(0, 1);
  ivec2 across = forward ? along.yx : -along.yx;

  vec4 neighbour = pixelAt(pixel + across);
  float theirs = toneOf(neighbour);
  if (abs(theirs - ours) < kLeastContrast / 2) return centre;
  vec2 ahead = endOfStair(pixel, along, across, ours, theirs);
  vec2 behind = endOfStair(pixel, -along, across, ours, theirs);
  vec2 nearer = ahead.x < behind.x ? ahead : behind;
  float stairShare = nearer.y * (0.5 - nearer.x / (ahead.x + behind.x));

  // Specks and diagonals have no stair to follow: soften them by how much they stand out.
  float standsOut = abs(dot(around, vec4(0.25)) - ours) /
                    max(max(contrast.x, contrast.y), max(contrast.z, contrast.w));
  float share = max(stairShare, 0.4 * standsOut * standsOut);
  return encodePixel(mix(decodePixel(centre), decodePixel(neighbour), share));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(result)))) return;
  vec4 colour = pixelAt(pixel);
  vec4 around = vec4(toneAt(pixel - ivec2(1, 0)), toneAt(pixel - ivec2(0, 1)),
                     toneAt(pixel + ivec2(1, 0)), toneAt(pixel + ivec2(0, 1)));
  if (any(greaterThan(abs(around - toneOf(colour)), vec4(kLeastContrast)))) {
    colour = blendAcrossEdge(pixel, colour, around);
  }
  imageStore(result, pixel, colour);
}
