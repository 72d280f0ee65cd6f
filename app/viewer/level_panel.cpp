#include "app/viewer/level_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/cap_switch.hpp"
#include "app/viewer/folding.hpp"
#include "app/viewer/input_queue.hpp"
#include "app/viewer/relief/relief_panel.hpp"
#include "app/viewer/theme.hpp"
#include "scene/levels.hpp"
#include "scene/options.hpp"

namespace isoscope {
namespace {

// A slow frame, or the first after a rest, must not throw the sweep far.
constexpr float kLongestSweepStep = 0.25F;

// Another subject starts still, at its own level. Another frame or resolution is the same subject.
std::string subjectOf(const Source& source) {
  const auto* file = std::get_if<VolumeFile>(&source);
  if (file == nullptr) return nameOf(source);
  return fmt::format("{} {} {}", file->path.string(), file->options.series.value_or(-1),
                     file->options.channel);
}

// The two of a pair stop short of zero, where they would change places.
bool mayMoveTo(const Scene& scene, std::size_t surface, double level,
               const Statistics& statistics) {
  return !mirrorOf(scene, surface, statistics) ||
         (level != 0 && (level > 0) == (scene.surfaces[surface].level > 0));
}

void drawWallCaps(Scene& scene) {
  drawCapSwitch("Cap the walls", scene);
  tooltip(helpOf("cap"));
}

}  // namespace

void LevelPanel::draw(Session& session, NoticeBoard& notices) {
  held_ = false;
  const Dataset* dataset = session.dataset();
  Scene& scene = session.scene();
  if (const std::string subject = subjectOf(scene.source); subject != subject_) {
    subject_ = subject;
    animates_ = false;
    chosen_ = 0;
  }
  if (dataset == nullptr) return;
  chosen_ = std::min(chosen_, scene.surfaces.size() - 1);
  labels_.update(session, notices);
  const bool hasLevels = !showsRelief(session) && !dataset->statistics.histogram.counts.empty() &&
                         !LabelPanel::showsLabels(scene);
  animates_ &= hasLevels;
  if (animates_) animate(scene, dataset->statistics);
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::Spacing();
  if (!foldingHeading(showsRelief(session) ? "Relief" : "Surfaces", isUnfolded_)) return;

  if (showsRelief(session)) {
    drawReliefPanel(session);
  } else if (dataset->mesh) {
    colourButton("Colour 1", scene.surfaces[0].colours.outside);
    ImGui::SameLine(0, em(0.25F));
    ImGui::SetNextItemWidth(-FLT_MIN);
    opacitySlider("Opacity 1", scene.surfaces[0].colours.opacity);
  } else if (LabelPanel::showsLabels(scene)) {
    labels_.drawList(session);
    drawWallCaps(scene);
  } else if (hasLevels) {
    list_.drawUnits();
    drawHistogram(session);
    if (list_.drawRows(session, notices, chosen_)) animates_ = false;
    SurfaceList::drawButtons(session, chosen_);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - em(4.25F));
    if (litButton("Animate", animates_, {-FLT_MIN, 0})) toggleAnimation();
    tooltip("Sweep the level up and down (Space)");
    drawSwitches(session);
  }
}

bool LevelPanel::isMoving() const {
  return animates_ || (held_ && InputQueue::current().secondsUntilRest() > 0);
}

void LevelPanel::drawHistogram(Session& session) {
  Scene& scene = session.scene();
  const Statistics& statistics = session.dataset()->statistics;
  const Histogram& histogram = statistics.histogram;
  std::vector<HistogramWidget::Marker> markers;
  for (const Level& level : session.fullPlan().levels) {
    const glm::vec3 tint = scene.surfaces[markers.size()].colours.outside;
    markers.push_back({level, ImColor{tint.r, tint.g, tint.b}});
  }
  const auto dragged = histogram_.draw(histogram, markers, chosen_);
  held_ = ImGui::IsItemActive();
  animates_ &= !held_;
  tooltip("Drag a marker to change its level, and with Shift finely. The lit part is solid");
  endsRow(fmt::format("{:.5g}", std::max(histogram.low, statistics.min)),
          fmt::format("{:.5g}", std::min(histogram.high, statistics.max)));
  if (!dragged) return;
  const ImGuiIO& io = ImGui::GetIO();
  const double level = tidiedLevel(*dragged, histogram, io.KeyShift ? 1 : 0);
  if (io.KeyCtrl) scene.surfaces[chosen_].level = level;
  if (mayMoveTo(scene, chosen_, level, statistics)) moveLevel(scene, chosen_, level, statistics);
}

void LevelPanel::drawSwitches(Session& session) {
  Scene& scene = session.scene();
  const Plan plan = session.fullPlan();
  bool isBelow = plan.levels[chosen_].inside == Inside::Below;
  ImGui::BeginDisabled(plan.values.sheet > 0);
  if (checkbox("Solid below", isBelow))
    scene.surfaces[chosen_].inside = isBelow ? Inside::Below : Inside::Above;
  ImGui::EndDisabled();
  tooltip("Whether the values below the level are the solid side, or those above it");
  ImGui::SameLine(0, em(0.6F));
  drawWallCaps(scene);
  if (fieldOf(scene.source) != nullptr) return;
  ImGui::SameLine(0, em(0.6F));
  labels_.drawSwitch(session);
}

void LevelPanel::animate(Scene& scene, const Statistics& statistics) {
  const Histogram& histogram = statistics.histogram;
  const double level = scene.surfaces[chosen_].level;
  if (level != sweptTo_) swept_ = level;
  swept_ = sweep_.advance(swept_, histogram, std::min(ImGui::GetIO().DeltaTime, kLongestSweepStep));
  // A pair rebounds from zero, and must not land on it.
  const double next = tidiedLevel(swept_, histogram, 1);
  if (next != 0) moveLevel(scene, chosen_, next, statistics);
  sweptTo_ = scene.surfaces[chosen_].level;
}

}  // namespace isoscope
