#include "io/nifti_header.hpp"

#include "core/text.hpp"
#include "io/binary_fields.hpp"

namespace isoscope::io {
namespace {

using namespace std::string_view_literals;

constexpr std::int32_t kNifti1Size = 348;
constexpr std::int32_t kNifti2Size = NiftiHeader::kLargestSize;

std::string spaceUnits(int xyztUnits) {
  constexpr std::array kNames{"unspecified", "m", "mm", "microns"};
  const std::size_t code = xyztUnits & 7;
  return kNames.at(code < kNames.size() ? code : 0);
}

// Both versions store the two codes, the quaternion, its offset and the rows in one sequence.
template <class Code, class Real>
void readForms(const BinaryFields& fields, std::size_t offset, NiftiHeader& header) {
  header.qformCode = fields.at<Code>(offset, 0);
  header.sformCode = fields.at<Code>(offset, 1);
  offset += 2 * sizeof(Code);
  for (int row = 0; row < 3; ++row) {
    header.quatern[row] = fields.at<Real>(offset, row);
    header.qoffset[row] = fields.at<Real>(offset, 3 + row);
    for (int column = 0; column < 4; ++column) {
      header.sform[column][row] = fields.at<Real>(offset, 6 + 4 * row + column);
    }
  }
}

NiftiHeader parseVersion1(const BinaryFields& fields) {
  NiftiHeader header{.size = kNifti1Size, .byteOrder = fields.order};
  const std::string_view magic = fields.bytes.substr(344, 4);
  header.singleFile = magic == "n+1\0"sv;
  header.analyze = !header.singleFile && magic != "ni1\0"sv;
  for (std::size_t i = 0; i < header.dim.size(); ++i) {
    header.dim[i] = fields.at<std::int16_t>(40, i);
    header.pixdim[i] = fields.at<float>(76, i);
  }
  header.datatype = fields.at<std::int16_t>(70);
  header.voxOffset = fields.at<float>(108);
  header.sclSlope = fields.at<float>(112);  // where SPM keeps them in Analyze, too
  header.sclInter = fields.at<float>(116);
  if (header.analyze) {
    const std::string unit = toLower(fields.bytes.substr(56, 2));
    header.units = unit == "cm" ? "cm" : spaceUnits(unit == "um" ? 3 : 2);
    for (int i = 0; i < 3; ++i) header.originator[i] = fields.at<std::int16_t>(253, i);
  } else {
    header.intentCode = fields.at<std::int16_t>(68);
    header.units = spaceUnits(fields.at<std::uint8_t>(123));
    readForms<std::int16_t, float>(fields, 252, header);
  }
  return header;
}

std::optional<NiftiHeader> parseVersion2(const BinaryFields& fields) {
  NiftiHeader header{.size = kNifti2Size, .byteOrder = fields.order};
  // The last four bytes are there to reveal a transfer in text mode.
  const std::string_view magic = fields.bytes.substr(4, 8);
  header.singleFile = magic.starts_with("n+2\0"sv);
  if (!header.singleFile && !magic.starts_with("ni2\0"sv)) return std::nullopt;
  if (!magic.ends_with("\r\n\x1A\n") && !magic.ends_with("\0\0\0\0"sv)) return std::nullopt;
  for (std::size_t i = 0; i < header.dim.size(); ++i) {
    header.dim[i] = fields.at<std::int64_t>(16, i);
    header.pixdim[i] = fields.at<double>(104, i);
  }
  header.datatype = fields.at<std::int16_t>(12);
  header.voxOffset = static_cast<double>(fields.at<std::int64_t>(168));
  header.sclSlope = fields.at<double>(176);
  header.sclInter = fields.at<double>(184);
  header.units = spaceUnits(fields.at<std::int32_t>(500));
  header.intentCode = fields.at<std::int32_t>(504);
  readForms<std::int32_t, double>(fields, 344, header);
  return header;
}

}  // namespace

std::optional<NiftiHeader> parseNiftiHeader(std::string_view bytes) {
  if (bytes.size() < kNifti1Size) return std::nullopt;
  for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
    const BinaryFields fields{bytes, order};
    const auto size = fields.at<std::int32_t>(0);
    if (size == kNifti1Size) return parseVersion1(fields);
    if (size == kNifti2Size && bytes.size() >= kNifti2Size) return parseVersion2(fields);
  }
  return std::nullopt;
}

}  // namespace isoscope::io
