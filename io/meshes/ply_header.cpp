#include "io/meshes/ply_header.hpp"

#include <utility>

#include "core/text.hpp"
#include "io/text_header.hpp"

namespace isoscope::io {
namespace {

StoredType plyTypeNamed(std::string_view name, const TextLines& lines) {
  using enum StoredType;
  constexpr std::pair<StoredType, std::string_view> kTypes[] = {
      {Int8, "char int8"},        {UInt8, "uchar uint8"}, {Int16, "short int16"},
      {UInt16, "ushort uint16"},  {Int32, "int int32"},   {UInt32, "uint uint32"},
      {Int64, "int64"},           {UInt64, "uint64"},     {Float32, "float float32"},
      {Float64, "double float64"}};
  for (const auto& [type, names] : kTypes) {
    if (isOneOf(name, names)) return type;
  }
  lines.failExpecting("the type of a property", name);
}

PlyProperty plyPropertyOf(std::string_view rest, const TextLines& lines) {
  PlyProperty property{};
  std::string_view word = takeWord(rest);
  if (isKeyword(word, "list")) {
    property.lengthType = plyTypeNamed(takeWord(rest), lines);
    word = takeWord(rest);
  }
  property.type = plyTypeNamed(word, lines);
  property.name = toLower(takeWord(rest));
  return property;
}

PlyElement plyElementOf(std::string_view rest, const TextLines& lines) {
  const std::string_view name = takeWord(rest);
  const std::string_view word = takeWord(rest);
  const std::int64_t count = parseInteger(word).value_or(-1);
  if (count < 0) lines.failExpecting("a count", word);
  return {toLower(name), static_cast<std::uint64_t>(count)};
}

std::optional<ByteOrder> plyOrderNamed(std::string_view word, const TextLines& lines) {
  if (isKeyword(word, "binary_little_endian")) return ByteOrder::Little;
  if (isKeyword(word, "binary_big_endian")) return ByteOrder::Big;
  if (!isKeyword(word, "ascii")) lines.failExpecting("a format of PLY", word);
  return std::nullopt;
}

}  // namespace

PlyHeader readPlyHeader(TextLines& lines) {
  PlyHeader header;
  bool begun = false;
  bool hasFormat = false;
  while (const auto line = lines.next()) {
    std::string_view rest = *line;
    const std::string_view word = takeWord(rest);
    if (word.empty()) continue;
    if (!std::exchange(begun, true)) {
      if (!isKeyword(word, "ply")) lines.failExpecting("\"ply\"", word);
    } else if (isKeyword(word, "format")) {
      header.order = plyOrderNamed(takeWord(rest), lines);
      hasFormat = true;
    } else if (isKeyword(word, "element")) {
      header.elements.push_back(plyElementOf(rest, lines));
    } else if (isKeyword(word, "property") && !header.elements.empty()) {
      header.elements.back().properties.push_back(plyPropertyOf(rest, lines));
    } else if (isKeyword(word, "end_header")) {
      if (!hasFormat) lines.fail("the header names no format");
      return header;
    } else if (isOneOf(word, "comment objinfo") || header.elements.empty()) {
      // Some programs sign their files without "comment".
      header.notes.read(*line);
    } else {
      lines.failExpecting("a line of the header", word);
    }
  }
  lines.fail("the file ends within its header");
}

}  // namespace isoscope::io
