#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "geometry/pyramid_levels.hpp"

namespace isoscope::test {
namespace {

// No mesh that a test can hold has a triangle whose number needs 64 bits, so this pyramid is made
// up: every node is full.
TEST(Pyramid, FindsTrianglesPast32Bits) {
  static_assert(kLastLevelOf<std::uint8_t> == 1 && kLastLevelOf<std::uint16_t> == 4 &&
                kLastLevelOf<std::uint32_t> == 9);
  constexpr int kTop = 11;
  const CaseLookup lookup = CaseLookup::facingOut(true);
  const auto fullest = std::ranges::max_element(lookup.triangleCounts) - lookup.triangleCounts;
  const std::vector<CaseBlock> blocks(1 << kTop, fullest * 0x0101010101010101ULL);
  // With no extent along x and y, every row of a level is the same row.
  Pyramid pyramid{.cells = {blocks.data(), glm::ivec3{0}, &lookup}, .top = kTop};
  std::vector<HostArray<std::byte>> memory;
  for (int level = 1; level <= kTop; ++level) {
    visitCountType(level, [&]<class Count>(Count) {
      auto& row = memory.emplace_back(sizeof(Octet<Count>) << (kTop - level), "a level");
      std::fill_n(reinterpret_cast<Count*>(row.data()), row.size() / sizeof(Count),
                  static_cast<Count>(std::uint64_t{5} << 3 * level));
      pyramid.levels[level] = {row.data(), glm::ivec3{0}};
    });
  }
  std::mt19937_64 random{3};
  for (int round = 0; round < 1000; ++round) {
    const std::uint64_t morton = random() >> (64 - 3 * (kTop + 1));
    glm::ivec3 cell{0};
    for (int bit = 0; bit <= kTop; ++bit)
      cell += cornerOffset(static_cast<int>(morton >> 3 * bit & 7)) << bit;
    const TriangleInCell found = pyramid.find(5 * morton + round % 5);
    ASSERT_EQ(found.cell, cell);
    ASSERT_EQ(found.index, round % 5);
  }
}

}  // namespace
}  // namespace isoscope::test
