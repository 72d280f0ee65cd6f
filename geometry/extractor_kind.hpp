#pragma once

#include <array>
#include <string_view>

namespace isoscope {

/// All give the same triangles. The last two are the classic methods, kept as baselines and checks.
enum class ExtractorKind { Bitplane, Scan, Histopyramid };

/// In the order of ExtractorKind.
inline constexpr std::array<std::string_view, 3> kExtractorNames{"bitplane", "scan",
                                                                 "histopyramid"};

inline std::string_view nameOf(ExtractorKind kind) {
  return kExtractorNames.at(static_cast<std::size_t>(kind));
}

/// Whether triangles have to share their vertices. Drawing does not need it, and the classic
/// extractors then give each triangle three of its own.
enum class Welding { Needed, Optional };

}  // namespace isoscope
