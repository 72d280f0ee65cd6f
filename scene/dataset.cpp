#include "scene/dataset.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "field/fullerene.hpp"
#include "io/read_volume.hpp"
#include "scene/field_dataset.hpp"

namespace isoscope {
namespace {

SurveyedVolume makeResident(const Backend& backend, const VolumeFile& file, Progress& progress) {
  SurveyedVolume received;
  const auto receive = [&](const VolumeStream& stream) {
    received = backend.receive(stream, progress);
  };
  Volume whole = file.path.empty() ? fullereneDensity()
                                   : readVolume(file.path, file.options, progress, receive);
  if (received.volume) return received;
  progress.begin("Preparing");
  received.volume = backend.upload(std::move(whole));
  received.statistics = received.volume->survey(progress);
  return received;
}

std::shared_ptr<const Dataset> loadVolume(const Backend& backend, const VolumeFile& file,
                                          Progress& progress) {
  auto [volume, statistics] = makeResident(backend, file, progress);
  auto dataset = std::make_shared<Dataset>(Dataset{file, std::move(volume), std::move(statistics)});
  if (const std::uint64_t missing = dataset->statistics.missing; missing > 0) {
    progress.warn(fmt::format("{}: {} {} missing (NaN); the cells around get no surface",
                              nameOf(*dataset), formatCount(missing),
                              missing == 1 ? "sample is" : "samples are"));
  }
  return dataset;
}

}  // namespace

std::shared_ptr<const Dataset> loadDataset(const Backend& backend, const Source& source,
                                           Progress& progress, const LoadContext& context) {
  const auto* field = std::get_if<FieldSource>(&source);
  if (field == nullptr) return loadVolume(backend, std::get<VolumeFile>(source), progress);
  if (!context.isEdit) explainReading(field->field, progress);
  std::shared_ptr<const Dataset> scan;
  if (const VolumeFile* file = fileOf(source)) {
    const bool isOpen = context.openVolume && context.openVolume->source == Source{*file};
    scan = isOpen ? context.openVolume : loadVolume(backend, *file, progress);
  }
  return std::make_shared<Dataset>(loadField(backend, *field, scan, progress));
}

std::string nameOf(const Dataset& dataset) {
  const std::string& title = dataset.volume->info().title;
  return title.empty() ? nameOf(dataset.source) : printable(title);
}

std::string nameOf(const Source& source) {
  if (const Field* field = fieldOf(source)) return field->title.empty() ? "Formula" : field->title;
  const auto& path = std::get<VolumeFile>(source).path;
  if (path.empty()) return "C60 electron density";
  const auto name = (path.has_filename() ? path : path.parent_path()).filename();
  return printable((name.empty() ? path : name).string());
}

}  // namespace isoscope
