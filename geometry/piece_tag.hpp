#pragma once

#include <cstdint>

#include "core/portable.hpp"

// A mesh that is coloured by piece has a tag of four bits in each packed normal: the low two of
// each half. That needs no further buffer, and leaves the normal good to 0.02 degrees.
// shaders/pack_surface.glsl reads them.
namespace isoscope {

/// 0 for the largest piece, and then 1 to 15 in turn.
ISOSCOPE_HD std::uint32_t tagOfRank(std::uint32_t rank) {
  return rank == 0 ? 0 : (rank - 1) % 15 + 1;
}

ISOSCOPE_HD std::uint32_t withTag(std::uint32_t normal, std::uint32_t tag) {
  // OpenGL reads -32768 as -32767, which would change the tag.
  const auto half = [](std::uint32_t bits, std::uint32_t low) {
    const std::uint32_t high = bits & 0xFFFC;
    return (high == 0x8000 ? high + 4 : high) | (low & 3);
  };
  return half(normal, tag) | half(normal >> 16, tag >> 2) << 16;
}

ISOSCOPE_HD std::uint32_t tagOf(std::uint32_t normal) { return (normal & 3) | (normal >> 14 & 12); }

}  // namespace isoscope
