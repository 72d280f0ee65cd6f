#include "io/dicom/palette.hpp"

#include "io/binary_fields.hpp"
#include "io/sample_values.hpp"

namespace isoscope::io::dicom {

Palette readPalette(const Attributes& common) {
  const std::string_view descriptor = common.bytes(Tag::RedDescriptor);
  const std::size_t size = common.bytes(Tag::RedTable).size();
  if (descriptor.size() != 6 || common.bytes(Tag::GreenDescriptor) != descriptor ||
      common.bytes(Tag::BlueDescriptor) != descriptor ||
      common.bytes(Tag::GreenTable).size() != size || common.bytes(Tag::BlueTable).size() != size) {
    throwDamaged("has a palette whose colours disagree");
  }
  const BinaryFields fields{descriptor, ByteOrder::Little};
  const std::size_t stated = fields.at<std::uint16_t>(0);
  const std::size_t count = stated == 0 ? 1 << 16 : stated;
  // Some writers give an 8-bit entry a word of its own, so the size decides.
  Palette palette{.first = common.wordOr(Tag::PixelRepresentation, 0) != 0
                               ? int{fields.at<std::int16_t>(2)}
                               : int{fields.at<std::uint16_t>(2)},
                  .wide = size == 2 * count};
  if (!palette.wide && (size != count + count % 2 || fields.at<std::uint16_t>(4) != 8)) {
    throwDamaged("has a palette of the wrong size");
  }
  const BinaryFields red{common.bytes(Tag::RedTable), ByteOrder::Little};
  const BinaryFields green{common.bytes(Tag::GreenTable), ByteOrder::Little};
  const BinaryFields blue{common.bytes(Tag::BlueTable), ByteOrder::Little};
  for (std::size_t index = 0; index < count; ++index) {
    const auto part = [&](const BinaryFields& table) -> std::uint16_t {
      return palette.wide ? table.at<std::uint16_t>(0, index) : table.at<std::uint8_t>(index);
    };
    palette.entries.push_back(luminanceOf(part(red), part(green), part(blue)));
  }
  return palette;
}

}  // namespace isoscope::io::dicom
