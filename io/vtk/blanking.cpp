#include "io/vtk/blanking.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <limits>

namespace isoscope::io::vtk {
namespace {

constexpr std::string_view kGhostArray = "vtkGhostType";
// The other bits of a ghost, such as that of a duplicate, leave its value sound.
constexpr unsigned kHiddenPoint = 2;
constexpr unsigned kHiddenCell = 32;

template <class T>
using FloatFor = std::conditional_t<sizeof(T) <= 2 || std::is_same_v<T, float>, float, double>;

// Calls `use(value, index)` for `count` samples from `first` on.
template <class T, class Use>
void forEachValue(const VolumeStream::Cursor& cursor, std::uint64_t first, std::uint64_t count,
                  Use use) {
  constexpr std::uint64_t kStep = 1 << 18;
  std::vector<T> values;
  for (std::uint64_t done = 0; done < count; done += values.size()) {
    values.resize(std::min(count - done, kStep));
    cursor(first + done, std::as_writable_bytes(std::span{values}));
    for (std::size_t i = 0; i < values.size(); ++i) use(values[i], first + done + i);
  }
}

}  // namespace

bool holdsFlags(const DataArray& array) {
  return array.components == 1 && (array.name == kGhostArray || array.name == "vtkValidPointMask");
}

void HiddenSamples::addFlagged(const DataArray& flags, const VolumeStream& values) {
  const bool ghosts = flags.name == kGhostArray;
  const unsigned bit = flags.onCells ? kHiddenCell : kHiddenPoint;
  visitSampleType(values.info.type, [&]<class T>(T) {
    forEachValue<T>(values.cursor, 0, countOf(dims_), [&](double flag, std::uint64_t index) {
      if (ghosts ? flag > 0 && flag < 256 && (static_cast<unsigned>(flag) & bit) != 0 : flag == 0) {
        add(index);
      }
    });
  });
}

void HiddenSamples::addTouching(const HiddenSamples& points) {
  for (std::int64_t cell = 0; points.count_ > 0 && cell < countOf(dims_); ++cell) {
    if (!has(cell) && points.countInCube(coordinatesOf(cell, dims_)) > 0) add(cell);
  }
}

void HiddenSamples::addEnclosed(const HiddenSamples& cells) {
  for (std::int64_t point = 0; cells.count_ > 0 && point < countOf(dims_); ++point) {
    if (cells.countInCube(coordinatesOf(point, dims_) - 1) == 8) add(point);
  }
}

VolumeStream HiddenSamples::blank(const VolumeStream& stream) const {
  const SampleType stored = stream.info.type;
  VolumeStream blanked{stream.info, blank(stream.cursor, stored)};
  blanked.info.type = visitSampleType(stored, []<class T>(T) {
    return sizeof(FloatFor<T>) == 4 ? SampleType::Float32 : SampleType::Float64;
  });
  if (stream.anotherCursor) {
    blanked.anotherCursor = [this, stored, another = stream.anotherCursor] {
      return blank(another(), stored);
    };
  }
  return blanked;
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): std::function owns the cursor.

void HiddenSamples::add(std::uint64_t index) {
  if (has(index)) return;
  if (count_++ == 0) {
    bits_.reset(countOf(dims_) / 8 + 1, "the marks of hidden samples");
    std::fill_n(bits_.data(), bits_.size(), 0);
  }
  bits_[index / 8] |= 1 << index % 8;
}

int HiddenSamples::countInCube(glm::ivec3 first) const {
  int count = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::ivec3 at = first + glm::ivec3{corner & 1, corner >> 1 & 1, corner >> 2};
    if (has(flatIndex(glm::clamp(at, glm::ivec3{0}, dims_ - 1), dims_))) ++count;
  }
  return count;
}

VolumeStream::Cursor HiddenSamples::blank(VolumeStream::Cursor cursor, SampleType stored) const {
  return [this, cursor = std::move(cursor), stored](std::uint64_t first, std::span<std::byte> out) {
    visitSampleType(stored, [&]<class T>(T) {
      using Float = FloatFor<T>;
      auto* floats = reinterpret_cast<Float*>(out.data());
      forEachValue<T>(cursor, first, out.size() / sizeof(Float), [&](T value, std::uint64_t index) {
        floats[index - first] =
            has(index) ? std::numeric_limits<Float>::quiet_NaN() : static_cast<Float>(value);
      });
    });
  };
}

}  // namespace isoscope::io::vtk
