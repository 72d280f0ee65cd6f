#include "io/raw_slice.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/grid.hpp"

namespace isoscope::io {
namespace {

// Fills `out` with samples from all along a row.
void readThinnedRow(const RawFile& file, const RawLayout& layout, std::int64_t first,
                    std::span<float> out) {
  const auto read = [&](std::int64_t x, std::size_t count) {
    return file.samples(layout.offset + (first + x) * bytesPerSample(layout.type), count,
                        layout.type, layout.byteOrder);
  };
  const std::int64_t width = layout.dims.x;
  const bool readsWhole = width <= 64 * std::ssize(out);
  const std::vector<float> row = read(0, readsWhole ? width : 1);
  for (std::int64_t column = 0; column < std::ssize(out) && !row.empty(); ++column) {
    const std::int64_t x = column * width / std::ssize(out);
    if (readsWhole) {
      if (x < std::ssize(row)) out[column] = row[x];
    } else if (const auto one = read(x, 1); !one.empty()) {
      out[column] = one[0];
    }
  }
}

// Without the outermost 0.5% at each end, unless those are all that there is to see.
std::pair<double, double> greyRange(std::vector<float> values) {
  std::erase_if(values, [](float value) { return !std::isfinite(value); });
  if (values.empty()) return {0, 0};
  std::ranges::sort(values);
  const std::size_t cut = values.size() / 200;
  const float low = values[cut];
  const float high = values[values.size() - 1 - cut];
  if (low < high) return {low, high};
  return {values.front(), values.back()};
}

}  // namespace

Image previewRawSlice(const RawFile& file, const RawLayout& layout, int slice, int longestSide,
                      const Progress& progress) {
  Image image{glm::min(glm::ivec2{layout.dims}, longestSide)};
  const auto width = static_cast<std::size_t>(image.size.x);
  std::vector<float> values(width * image.size.y, NAN);
  for (std::int64_t row = 0; row < image.size.y; ++row) {
    progress.throwIfCancelled();
    const std::int64_t y = row * layout.dims.y / image.size.y;
    readThinnedRow(file, layout, flatIndex({0, y, slice}, layout.dims),
                   std::span{values}.subspan(row * width, width));
  }
  const auto [low, high] = greyRange(values);
  image.pixels.reserve(values.size());
  for (const double value : values) {
    const double share = value > low ? std::min((value - low) / (high - low), 1.0) : 0;
    const long grey = std::lround(255 * share);
    image.pixels.emplace_back(grey, grey, grey, std::isnan(value) ? 0 : 255);
  }
  return image;
}

}  // namespace isoscope::io
