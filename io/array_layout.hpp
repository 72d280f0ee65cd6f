#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "io/stored_type.hpp"

namespace isoscope::io {

enum class AxisRole { Space, Frame, Channel };

struct ArrayAxis {
  std::int64_t size = 1;
  AxisRole role = AxisRole::Space;
};

/// An array as a file holds it, without gaps.
struct ArrayLayout {
  StoredType type = StoredType::UInt8;
  ByteOrder byteOrder = kNativeOrder;
  /// Fastest first. At most three are Space; several of another role count as one, flattened.
  std::vector<ArrayAxis> axes;
  /// Adjacent values that make one element: 1, or 3 and 4 for RGB and RGBA (not of Float16).
  int components = 1;

  /// Of the whole array. Throws InputError or LimitError unless the sizes make sense; the other
  /// members count on that.
  std::uint64_t checkedByteCount() const;

  std::size_t elementSize() const { return sizeOf(type) * components; }
  /// Missing axes have size 1.
  glm::ivec3 dims() const;
  int count(AxisRole role) const;
};

/// Where the elements of one frame and channel lie in an array, as rows in rising order. A row
/// takes in all leading Space axes, so most volumes are one row. All numbers count elements.
class ArraySelection {
 public:
  /// Throws InputError if the array lacks that frame or channel.
  ArraySelection(const ArrayLayout& layout, int frame, int channel);

  std::uint64_t rowLength() const { return row_.size; }
  std::uint64_t rowStride() const { return row_.stride; }
  /// The place in the array of the volume's sample `index`.
  std::uint64_t placeOf(std::uint64_t index) const;

 private:
  struct Run {
    std::uint64_t size = 1;
    std::uint64_t stride = 1;
  };

  std::uint64_t first_ = 0;
  Run row_;
  std::vector<Run> runs_;
};

}  // namespace isoscope::io
