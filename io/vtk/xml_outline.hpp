#pragma once

#include "io/byte_stream.hpp"

namespace isoscope::io::vtk {

/// A run of text between two tags, without white space at either end.
struct TextPlace {
  std::uint64_t start = 0;
  std::uint64_t size = 0;
  /// Whether there is white space within it.
  bool broken = false;

  /// From what stands for it in an outline.
  static TextPlace parse(std::string_view text);
};

/// The markup of a VTK XML file, without the data. A parser would hold all of that in memory, and
/// raw appended data is not XML at all.
struct XmlOutline {
  /// Each run of text is replaced by its TextPlace.
  std::string markup;
  /// Where the offsets of appended arrays count from.
  std::optional<std::uint64_t> appended;
};

/// Reads up to the appended data, or else to the end.
XmlOutline outlineXml(ByteStream& file);

}  // namespace isoscope::io::vtk
