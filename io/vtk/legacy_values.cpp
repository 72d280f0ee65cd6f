#include "io/vtk/legacy_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/text_stream.hpp"

namespace isoscope::io::vtk {
namespace {

// `long` is as on 64-bit Linux and macOS. VTK writes its own ids as `int`.
constexpr std::pair<std::string_view, StoredType> kLegacyTypes[] = {
    {"bit unsigned_char vtktypeuint8", StoredType::UInt8},
    {"char signed_char vtktypeint8", StoredType::Int8},
    {"unsigned_short vtktypeuint16", StoredType::UInt16},
    {"short vtktypeint16", StoredType::Int16},
    {"unsigned_int vtktypeuint32", StoredType::UInt32},
    {"int vtkidtype vtktypeint32", StoredType::Int32},
    {"unsigned_long vtktypeuint64", StoredType::UInt64},
    {"long vtktypeint64", StoredType::Int64},
    {"float", StoredType::Float32},
    {"double", StoredType::Float64}};

class FractionsAsBytes final : public ByteStream {
 public:
  explicit FractionsAsBytes(Stream text)
      : ByteStream(text->progress()),
        extent_(text->remaining().expandedBy(1)),
        floats_(decodeNumbers(std::move(text), StoredType::Float32)) {}

 protected:
  Extent extent() const override { return extent_; }

  std::size_t produce(std::span<char> out) override {
    std::size_t size = 0;
    for (float value = 0; size < out.size(); ++size) {
      if (floats_->read({reinterpret_cast<char*>(&value), sizeof value}) == 0) break;
      if (std::isnan(value) || value < 0 || value > 1) {
        throw InputError(fmt::format(
            "COLOR_SCALARS in text run from 0 to 1, but one is {:g}; write them as SCALARS",
            value));
      }
      out[size] = static_cast<char>(std::lround(value * 255));
    }
    return size;
  }

 private:
  Extent extent_;
  Stream floats_;
};

}  // namespace

StoredType legacyType(std::string_view name) {
  for (const auto& [names, type] : kLegacyTypes) {
    if (std::ranges::count(splitWords(names), name) > 0) return type;
  }
  throw InputError(fmt::format(
      "{} is not a type of data; use one like unsigned_char, short or float", excerpt(name)));
}

std::string decodeName(std::string_view word) {
  std::string name;
  for (std::size_t at = 0; at < word.size(); ++at) {
    std::uint8_t code = 0;
    const char* digits = word.data() + at + 1;
    const bool escaped = word[at] == '%' && at + 2 < word.size() &&
                         std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    name += escaped ? static_cast<char>(code) : word[at];
    if (escaped) at += 2;
  }
  return printable(name);
}

Stream decodeFractions(Stream text) { return std::make_unique<FractionsAsBytes>(std::move(text)); }

}  // namespace isoscope::io::vtk
