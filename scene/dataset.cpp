#include "scene/dataset.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/text.hpp"
#include "field/fullerene.hpp"
#include "io/read_volume.hpp"

namespace isoscope {
namespace {

SurveyedVolume surveyed(std::unique_ptr<ResidentVolume> volume, Progress& progress) {
  Statistics statistics = volume->survey(progress);
  return {std::move(volume), std::move(statistics)};
}

SurveyedVolume makeResident(const Backend& backend, const Source& source, Progress& progress) {
  if (const auto* field = std::get_if<Field>(&source)) {
    progress.begin("Evaluating");
    return surveyed(backend.evaluate(*field, progress), progress);
  }
  const auto& file = std::get<VolumeFile>(source);
  SurveyedVolume received;
  const auto receive = [&](const VolumeStream& stream) {
    received = backend.receive(stream, progress);
  };
  Volume whole = file.path.empty() ? fullereneDensity()
                                   : readVolume(file.path, file.options, progress, receive);
  if (received.volume) return received;
  progress.begin("Preparing");
  return surveyed(backend.upload(std::move(whole)), progress);
}

// Unless that would leave too few bins to drag over.
void cutOffAbove(Histogram& histogram, double highest) {
  const auto bins = static_cast<double>(histogram.counts.size());
  const double kept = std::ceil(bins * histogram.shareOf(highest));
  if (histogram.counts.empty() || kept < 64 || kept >= bins) return;
  histogram.high = histogram.valueAt(kept);
  histogram.counts.resize(static_cast<std::size_t>(kept));
}

}  // namespace

std::shared_ptr<const Dataset> loadDataset(const Backend& backend, const Source& source,
                                           Progress& progress) {
  auto [volume, statistics] = makeResident(backend, source, progress);
  auto dataset =
      std::make_shared<Dataset>(Dataset{source, std::move(volume), std::move(statistics)});
  if (const auto* field = std::get_if<Field>(&source)) {
    cutOffAbove(dataset->statistics.histogram, presetOf(field->function).highestUseful);
  }
  if (const std::uint64_t missing = dataset->statistics.missing; missing > 0) {
    progress.warn(fmt::format("{}: {} {} missing (NaN); the cells around get no surface",
                              nameOf(*dataset), formatCount(missing),
                              missing == 1 ? "sample is" : "samples are"));
  }
  return dataset;
}

std::string nameOf(const Dataset& dataset) {
  const std::string& title = dataset.volume->info().title;
  return title.empty() ? nameOf(dataset.source) : printable(title);
}

std::string nameOf(const Source& source) {
  if (const auto* field = std::get_if<Field>(&source)) {
    return std::string{presetOf(field->function).name};
  }
  const auto& path = std::get<VolumeFile>(source).path;
  if (path.empty()) return "C60 electron density";
  const auto name = (path.has_filename() ? path : path.parent_path()).filename();
  return printable((name.empty() ? path : name).string());
}

}  // namespace isoscope
