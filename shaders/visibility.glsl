// What the compute rasteriser leaves of a pixel: x is the triangle's number, counted through all
// surfaces, and y the bits of its depth, or 0. Read as 64 bits, the nearest is the greatest.
layout(std430, binding = 1) restrict buffer Visibility { uvec2 nearestOfSmall[]; };
// What the hardware leaves of the large triangles.
layout(binding = 0) uniform sampler2D depthsOfLarge;
layout(binding = 1) uniform usampler2D numbersOfLarge;
