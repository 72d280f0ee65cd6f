#pragma once

#include <array>
#include <optional>
#include <string>

#include "io/raw.hpp"

namespace isoscope {

/// The boxes that describe a raw file, and what their text amounts to.
class RawForm {
 public:
  /// Starts with the best guess, or with what is known.
  explicit RawForm(const io::RawQuestion& question);

  void draw();
  void fill(const io::RawLayout& layout);

  /// Nothing while a box that it needs holds no valid number.
  std::optional<io::RawLayout> layout() const;
  std::optional<glm::dvec3> spacing() const;

 private:
  using Boxes = std::array<std::string, 3>;

  Boxes dims_;
  SampleType type_ = SampleType::UInt8;
  ByteOrder byteOrder_ = ByteOrder::Little;
  std::string offset_;
  Boxes spacing_;
};

}  // namespace isoscope
