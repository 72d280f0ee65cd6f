#include "core/sample_type.hpp"

namespace isoscope {

std::size_t bytesPerSample(SampleType type) {
  return visitSampleType(type, [](auto sample) { return sizeof sample; });
}

std::string_view nameOf(SampleType type) {
  constexpr std::array<std::string_view, kSampleTypes.size()> kNames{
      "uint8", "int8", "uint16", "int16", "uint32", "int32", "float32", "float64"};
  return kNames.at(static_cast<std::size_t>(type));
}

std::optional<SampleType> sampleTypeNamed(std::string_view name) {
  for (const SampleType type : kSampleTypes) {
    if (nameOf(type) == name) return type;
  }
  return std::nullopt;
}

}  // namespace isoscope
