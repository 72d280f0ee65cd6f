#pragma once

#include <array>

#include "geometry/refine/surface.hpp"

// How a triangle is divided, for each choice of sides to split. Its points 0 to 2 are its corners,
// and 3 + s is the middle of side s. Its children's sides are numbered from 0, as a mesh's are.
namespace isoscope::refining {

/// A pattern's number has bit s set if side s is split, and this one for the other diagonal of the
/// quadrilateral that two splits leave.
inline constexpr unsigned kOtherDiagonal = 8;
inline constexpr unsigned kAllSides = 7;

/// The number of sides in bits 0 to 2.
ISOSCOPE_HD constexpr unsigned countSides(unsigned bits) {
  return (bits & 1) + (bits >> 1 & 1) + (bits >> 2 & 1);
}

class Pattern {
 public:
  /// Marks a side of a child that is half h of the parent's side s; 2 s + h is below it.
  static constexpr unsigned kOuter = 16;

  constexpr Pattern() = default;
  constexpr explicit Pattern(unsigned number) {
    const Children children = childrenOf(number);
    for (unsigned child = 0; child <= countSides(number); ++child) {
      for (unsigned place = 0; place < 3; ++place) {
        const unsigned from = children[child][place];
        const unsigned to = children[child][(place + 1) % 3];
        points_ |= std::uint64_t{from} << 4 * (4 * child + place);
        const unsigned inner = sideBetween(children, to, from);
        const unsigned beyond = inner != kOuter ? inner : noteOuter(4 * child + place, from, to);
        beyond_ |= std::uint64_t{beyond} << 5 * (3 * child + place);
      }
    }
  }

  ISOSCOPE_HD int pointAt(int child, int place) const {
    return static_cast<int>(points_ >> 4 * (4 * child + place) & 15);
  }
  /// The side of a sibling, or see kOuter.
  ISOSCOPE_HD unsigned beyond(int child, int place) const {
    return static_cast<unsigned>(beyond_ >> 5 * (3 * child + place) & 31);
  }
  /// The child's side on the first or the second half of a side. If that is whole, they are one.
  ISOSCOPE_HD Side halfOf(int place, int half) const {
    return halves_ >> 4 * (2 * place + half) & 15;
  }

 private:
  using Children = std::array<std::array<unsigned, 3>, 4>;

  static constexpr Children childrenOf(unsigned number) {
    const unsigned splits = countSides(number);
    if (splits == 0) return {{{0, 1, 2}}};
    if (splits == 3) return {{{0, 3, 5}, {3, 1, 4}, {5, 4, 2}, {4, 5, 3}}};
    // The side that is unlike the other two runs from a to b.
    const unsigned a = ((splits == 1 ? number : ~number) & kAllSides) / 2;
    const unsigned b = (a + 1) % 3;
    const unsigned c = (a + 2) % 3;
    if (splits == 1) return {{{a, 3 + a, c}, {3 + a, b, c}}};
    if ((number & kOtherDiagonal) == 0) {
      return {{{3 + c, 3 + b, c}, {a, b, 3 + b}, {a, 3 + b, 3 + c}}};
    }
    return {{{3 + c, 3 + b, c}, {a, b, 3 + c}, {b, 3 + b, 3 + c}}};
  }

  // Or kOuter.
  static constexpr unsigned sideBetween(const Children& children, unsigned from, unsigned to) {
    for (unsigned child = 0; child < 4; ++child) {
      for (unsigned place = 0; place < 3; ++place) {
        if (children[child][place] == from && children[child][(place + 1) % 3] == to) {
          return 4 * child + place;
        }
      }
    }
    return kOuter;
  }

  constexpr unsigned noteOuter(Side side, unsigned from, unsigned to) {
    const unsigned place = from % 3;
    if (from < 3) halves_ |= side << 4 * (2 * place);
    if (to < 3) halves_ |= side << 4 * (2 * place + 1);
    return kOuter | (2 * place + from / 3);
  }

  std::uint64_t points_ = 0;
  std::uint64_t beyond_ = 0;
  std::uint32_t halves_ = 0;
};

/// Small enough to go to a GPU as an argument.
struct Patterns {
  Pattern byNumber[2 * kOtherDiagonal];

  constexpr Patterns() {
    for (unsigned number = 0; number < 2 * kOtherDiagonal; ++number) {
      byNumber[number] = Pattern{number};
    }
  }
};

inline constexpr Patterns kPatterns;

}  // namespace isoscope::refining
