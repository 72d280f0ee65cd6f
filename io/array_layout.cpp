#include "io/array_layout.hpp"

#include <fmt/core.h>

#include <limits>
#include <string>

#include "core/error.hpp"
#include "core/grid.hpp"
#include "core/text.hpp"

namespace isoscope::io {
namespace {

void checkChoice(int choice, int count, std::string_view noun) {
  if (choice >= 0 && choice < count) return;
  throw InputError(
      count == 1 ? fmt::format("has no {0} {1}, only a single {0}; leave out --{0}", noun, choice)
                 : fmt::format("has no {0} {1}; choose --{0} 0 to {2}", noun, choice, count - 1));
}

}  // namespace

std::uint64_t ArrayLayout::checkedByteCount() const {
  std::string sizes;
  for (const ArrayAxis& axis : axes) sizes += fmt::format("x{}", axis.size);
  sizes.erase(0, 1);

  std::uint64_t bytes = elementSize();
  std::uint64_t volumes = 1;
  for (const auto& [size, role] : axes) {
    if (size < 1) {
      throw InputError(fmt::format("a size of {} is impossible; each must be 1 or more", sizes));
    }
    if (role == AxisRole::Space && size > kMaxSamplesPerAxis) {
      throw LimitError(fmt::format("a size of {} is over the limit of {} samples an axis; crop it",
                                   sizes, formatCount(kMaxSamplesPerAxis)));
    }
    if (role != AxisRole::Space) volumes *= size;
    if (__builtin_mul_overflow(bytes, size, &bytes) ||
        bytes > std::numeric_limits<std::int64_t>::max() ||
        volumes > std::numeric_limits<int>::max()) {
      throw InputError(fmt::format("a size of {} is impossibly large; check the header", sizes));
    }
  }
  return bytes;
}

glm::ivec3 ArrayLayout::dims() const {
  glm::ivec3 dims{1};
  int next = 0;
  for (const ArrayAxis& axis : axes) {
    if (axis.role == AxisRole::Space) dims[next++] = static_cast<int>(axis.size);
  }
  return dims;
}

int ArrayLayout::count(AxisRole role) const {
  std::int64_t count = 1;
  for (const ArrayAxis& axis : axes) count *= axis.role == role ? axis.size : 1;
  return static_cast<int>(count);
}

ArraySelection::ArraySelection(const ArrayLayout& layout, int frame, int channel) {
  checkChoice(frame, layout.count(AxisRole::Frame), "frame");
  checkChoice(channel, layout.count(AxisRole::Channel), "channel");
  std::uint64_t stride = 1;
  for (const auto& [size, role] : layout.axes) {
    if (role != AxisRole::Space) {
      int& choice = role == AxisRole::Frame ? frame : channel;
      first_ += choice % size * stride;
      choice = static_cast<int>(choice / size);
    } else if (!runs_.empty() && runs_.back().size * runs_.back().stride == stride) {
      runs_.back().size *= size;
    } else {
      runs_.push_back({static_cast<std::uint64_t>(size), stride});
    }
    stride *= size;
  }
  if (!runs_.empty()) row_ = runs_.front();
}

std::uint64_t ArraySelection::placeOf(std::uint64_t index) const {
  std::uint64_t place = first_;
  for (const Run& run : runs_) {
    place += index % run.size * run.stride;
    index /= run.size;
  }
  return place;
}

}  // namespace isoscope::io
