#include "io/series_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"

namespace isoscope::io {

void chooseSeries(std::vector<Series> all, VolumeInfo& info, const ReadJob& job) {
  // An overview picture may have more pixels than the stack beside it.
  const auto largest = std::ranges::max_element(all, {}, [](const Series& series) {
    const glm::dvec3 dims{series.dims};
    return std::pair{dims.z > 1, dims.x * dims.y * dims.z};
  });
  const int series = job.options.series.value_or(static_cast<int>(largest - all.begin()));
  if (series < 0 || series >= std::ssize(all)) {
    throw InputError(all.size() == 1 ? fmt::format("has no series {}; leave out --series", series)
                                     : fmt::format("has no series {}; choose --series 0 to {}",
                                                   series, all.size() - 1));
  }
  if (all.size() == 1) return;
  if (!job.options.series) {
    job.warn(fmt::format(
        "holds {} series; opened series {} ({}, {}); choose another in the panel or with --series",
        all.size(), series, all[series].description, formatDims(all[series].dims)));
  }
  info.allSeries = std::move(all);
  info.series = series;
}

}  // namespace isoscope::io
