#include "app/viewer/source_panel.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "app/viewer/theme.hpp"
#include "app/viewer/widgets.hpp"
#include "core/text.hpp"
#include "scene/options.hpp"

namespace isoscope {
namespace {

// As a path is typed or pasted: perhaps in quotes, perhaps from the home folder.
std::filesystem::path pathFrom(std::string_view typed) {
  typed = trim(typed);
  if (typed.size() > 2 && typed.front() == typed.back() && (typed[0] == '"' || typed[0] == '\'')) {
    typed = typed.substr(1, typed.size() - 2);
  }
  const char* home = std::getenv("HOME");
  if (home != nullptr && typed.starts_with("~/"))
    return std::filesystem::path{home} / typed.substr(2);
  return typed;
}

void describe(const Dataset& dataset) {
  const VolumeInfo& info = dataset.volume->info();
  const glm::dvec3 spacing = info.grid.spacing();
  const std::string units = info.grid.units == Grid{}.units ? "" : " " + printable(info.grid.units);
  paragraph(nameOf(dataset), colour::kText);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - em(0.3F));
  paragraph(fmt::format("{} samples, {}\nspacing {:.3g} \u00d7 {:.3g} \u00d7 {:.3g}{}",
                        spacedDims(info.grid.dims), nameOf(info.type), spacing.x, spacing.y,
                        spacing.z, units),
            colour::kDimText);
}

void chooseFunction(Session& session, Field field) {
  rowLabel("Function");
  if (!ImGui::BeginCombo("##function", nameOf(field).c_str())) return;
  const FieldFunction shown = field.function;
  for (const FieldPreset& preset : kFieldPresets) {
    field.function = preset.function;
    if (ImGui::Selectable(nameOf(field).c_str(), preset.function == shown)) session.open(field);
  }
  ImGui::EndCombo();
}

}  // namespace

void SourcePanel::draw(Session& session) {
  const Source source = session.scene().source;
  const auto clicked = segmented({"Sampled volume", "Field function"},
                                 static_cast<int>(session.newestSource().index()));
  if (clicked == 0) session.showVolume();
  if (clicked == 1) session.showField();
  if (const auto* field = std::get_if<Field>(&source)) {
    drawField(session, *field);
  } else {
    wantedResolution_.reset();
    drawVolume(session);
  }
}

void SourcePanel::drawVolume(Session& session) {
  const Dataset* dataset = session.dataset();
  if (dataset != nullptr) describe(*dataset);
  // A path may name a patient, so it comes back, to be corrected, only if it did not open.
  if (!enteredPath_.empty() && !session.openingProgress()) {
    if (session.failedSource() == Source{VolumeFile{pathFrom(enteredPath_)}}) path_ = enteredPath_;
    enteredPath_.clear();
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::InputTextWithHint(
          "##path", "Drop a file or folder, or type its path", &path_,
          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) &&
      !trim(path_).empty()) {
    session.open(VolumeFile{pathFrom(path_)});
    enteredPath_ = std::exchange(path_, {});
  }
  tooltip(
      "DICOM, NIfTI, NRRD, MRC, TIFF, MetaImage, VTK, cube, NumPy, OME-Zarr, raw samples, or a "
      "folder of slices");
  if (dataset != nullptr) parts_.draw(session);
}

void SourcePanel::drawField(Session& session, const Field& shown) {
  chooseFunction(session, shown);
  paragraph(presetOf(shown.function).formula, colour::kDimText);

  const int longest = std::max({shown.resolution.x, shown.resolution.y, shown.resolution.z});
  const int most = session.meshes().route().kind == Route::Kind::Cpu ? 512 : 1024;
  int resolution = wantedResolution_.value_or(longest);
  rowLabel("Resolution");
  if (ImGui::SliderInt("##resolution", &resolution, 8, most, "%d", ImGuiSliderFlags_Logarithmic)) {
    wantedResolution_ = std::clamp(resolution, 2, kMaxSamplesPerAxis);
  }
  tooltip(helpOf("resolution") + ". Ctrl-click to type");

  // Starting anew at every move of the slider would cancel each evaluation before it shows.
  if (!wantedResolution_ || session.openingProgress() || !session.meshesAreCurrent()) return;
  if (*wantedResolution_ != longest && *wantedResolution_ != askedResolution_) {
    Field field = shown;
    for (int axis = 0; axis < 3; ++axis) {
      const double share = static_cast<double>(shown.resolution[axis]) / longest;
      field.resolution[axis] =
          std::max(2, static_cast<int>(std::lround(share * *wantedResolution_)));
    }
    askedResolution_ = *wantedResolution_;
    session.open(field);
  } else if (!ImGui::IsItemActive()) {
    wantedResolution_.reset();
    askedResolution_ = 0;
  }
}

}  // namespace isoscope
