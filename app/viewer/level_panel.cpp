#include "app/viewer/level_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/histogram_widget.hpp"
#include "app/viewer/input_queue.hpp"
#include "app/viewer/theme.hpp"
#include "core/error.hpp"
#include "core/rounding.hpp"
#include "scene/option_values.hpp"
#include "scene/options.hpp"

namespace isoscope {
namespace {

// A slow frame, or the first after a rest, must not throw the sweep far.
constexpr float kLongestSweepStep = 0.25F;

// To a ten-thousandth of the histogram or so, in decimal: then the level that is shown is the level
// that is used, and typing it into a command gives the same mesh.
double tidied(double level, const Histogram& histogram) {
  const double finest = (histogram.high / 2 - histogram.low / 2) / 1000;
  if (std::abs(level) < finest / 2) return 0;
  const double digits = std::floor(std::log10(std::abs(level))) - std::floor(std::log10(finest));
  const int precision = static_cast<int>(std::clamp(digits, 0.0, 16.0));
  return roundedToDigits(level, precision + 1);
}

// Another subject starts still, at its own level. Another frame or resolution is the same subject.
std::string subjectOf(const Source& source) {
  const auto* file = std::get_if<VolumeFile>(&source);
  if (file == nullptr) return nameOf(source);
  return fmt::format("{} {} {}", file->path.string(), file->options.series.value_or(-1),
                     file->options.channel);
}

void drawRange(const Histogram& histogram, const Statistics& statistics) {
  endsRow(fmt::format("{:.5g}", std::max(histogram.low, statistics.min)),
          fmt::format("{:.5g}", std::min(histogram.high, statistics.max)));
}

}  // namespace

void LevelPanel::draw(Session& session, NoticeBoard& notices) {
  held_ = false;
  const Dataset* dataset = session.dataset();
  if (dataset == nullptr || dataset->statistics.histogram.counts.empty()) {
    animates_ = false;
    return;
  }
  const Histogram& histogram = dataset->statistics.histogram;
  Scene& scene = session.scene();
  if (const std::string subject = subjectOf(scene.source); subject != subject_) {
    subject_ = subject;
    animates_ = swept_ = false;
  }
  heading("Surface");
  if (fieldOf(scene.source) == nullptr) labels_.drawSwitch(session, notices);
  if (LabelPanel::showsLabels(scene)) {
    animates_ = false;
    labels_.drawList(session);
    return;
  }
  chooseSurface(scene);
  const Plan plan = planOf(scene, *dataset);
  double& level = scene.surfaces[chosen_].level;

  if (double dragged = 0; histogramWidget(histogram, plan.levels, chosen_, dragged)) {
    level = tidied(dragged, histogram);
    held_ = true;
    animates_ = false;
  }
  drawSlider(histogram, level);
  held_ |= ImGui::IsItemActive();
  drawRange(histogram, dataset->statistics);
  drawTypedLevel(level, notices);
  // A label that is dragged among levels becomes one.
  if (level != plan.levels[chosen_].value) scene.surfaces[chosen_].isLabel = false;

  ImGui::BeginDisabled(plan.values.sheet > 0);
  rowLabel("Solid side");
  if (const auto side =
          segmented({"Above", "Below"}, static_cast<int>(plan.levels[chosen_].inside))) {
    scene.surfaces[chosen_].inside = static_cast<Inside>(*side);
  }
  ImGui::EndDisabled();
  tooltip(helpOf("inside"));

  if (animates_) {
    level = sweep_.advance(level, histogram, std::min(ImGui::GetIO().DeltaTime, kLongestSweepStep));
  } else if (swept_) {
    level = tidied(level, histogram);
  }
  swept_ = animates_;
  ImGui::Checkbox("Animate", &animates_);
  tooltip("Sweep the level up and down (Space)");
  ImGui::SameLine(0, em(1.5F));
  ImGui::Checkbox("Cap the walls", &scene.cap);
  tooltip(helpOf("cap"));
}

bool LevelPanel::isMoving() const {
  return animates_ || (held_ && InputQueue::current().secondsUntilRest() > 0);
}

void LevelPanel::chooseSurface(const Scene& scene) {
  chosen_ = std::min(chosen_, scene.surfaces.size() - 1);
  if (scene.surfaces.size() == 1) return;
  const auto labelOf = [&](std::size_t index) {
    return fmt::format("Surface {}, at {:g}", index + 1, scene.surfaces[index].level);
  };
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (!ImGui::BeginCombo("##surface", labelOf(chosen_).c_str())) return;
  for (std::size_t index = 0; index < scene.surfaces.size(); ++index) {
    if (ImGui::Selectable(labelOf(index).c_str(), index == chosen_)) chosen_ = index;
  }
  ImGui::EndCombo();
}

void LevelPanel::drawSlider(const Histogram& histogram, double& level) {
  // In shares, which float holds whatever the values are.
  auto share = static_cast<float>(histogram.shareOf(level));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - em(0.25F));
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::SliderFloat("##slider", &share, 0, 1, "",
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    level = tidied(std::lerp(histogram.low, histogram.high, double{share}), histogram);
    animates_ = false;
  }
}

void LevelPanel::drawTypedLevel(double& level, NoticeBoard& notices) {
  rowLabel("Level");
  const auto text = typed_.draw("##level", fmt::format("{:.{}g}", level, animates_ ? 5 : 12));
  if (ImGui::IsItemActive()) animates_ = false;
  tooltip(helpOf("iso"));
  if (!text) return;
  try {
    level = value::number(*text);
  } catch (const UsageError& error) {
    notices.post({Notice::Kind::Warning, fmt::format("Level \"{}\": {}", *text, error.what())});
  }
}

}  // namespace isoscope
