#include "io/nrrd.hpp"

#include "io/nrrd_axes.hpp"
#include "io/nrrd_data.hpp"
#include "io/read_array.hpp"

namespace isoscope::io {
namespace {

struct TypeSpellings {
  StoredType type;
  std::string_view keywords;
};

constexpr TypeSpellings kTypes[] = {
    {StoredType::Int8, "signedchar int8 int8t"},
    {StoredType::UInt8, "uchar unsignedchar uint8 uint8t"},
    {StoredType::Int16, "short shortint signedshort signedshortint int16 int16t"},
    {StoredType::UInt16, "ushort unsignedshort unsignedshortint uint16 uint16t"},
    {StoredType::Int32, "int signedint int32 int32t"},
    {StoredType::UInt32, "uint unsignedint uint32 uint32t"},
    {StoredType::Int64, "longlong longlongint signedlonglong signedlonglongint int64 int64t"},
    {StoredType::UInt64, "ulonglong unsignedlonglong unsignedlonglongint uint64 uint64t"},
    {StoredType::Float32, "float float32"},
    {StoredType::Float64, "double float64"}};

StoredType typeOf(const NrrdHeader& header) {
  for (const auto& [type, keywords] : kTypes) {
    if (isOneOf(header.text("type"), keywords)) return type;
  }
  header.reject("type", "use int8 to int64, uint8 to uint64, float or double");
}

ByteOrder byteOrderOf(const NrrdHeader& header) {
  if (isOneOf(header.text("endian"), "little")) return ByteOrder::Little;
  if (isOneOf(header.text("endian"), "big")) return ByteOrder::Big;
  header.reject("endian", "use little or big");
}

}  // namespace

bool isNrrd(std::string_view head, const ReadJob& /*job*/) {
  return toLower(trim(asciiOf(head.substr(0, 64)))).starts_with("nrrd00");
}

Volume readNrrd(const ReadJob& job) {
  const NrrdHeader header{job};
  ArrayLayout layout{.type = typeOf(header)};
  if (sizeOf(layout.type) > 1 && nrrdEncoding(header) != NrrdEncoding::Ascii) {
    layout.byteOrder = byteOrderOf(header);
  }
  const Grid grid = readNrrdAxes(header, job, layout);
  return streamArray({.grid = grid, .format = "nrrd"}, layout, nrrdSource(header, layout, job),
                     job);
}

}  // namespace isoscope::io
