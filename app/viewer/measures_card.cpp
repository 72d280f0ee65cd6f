#include "app/viewer/measures_card.hpp"

#include <fmt/core.h>

#include "app/viewer/relief/relief_panel.hpp"
#include "app/viewer/sweep_plot.hpp"
#include "app/viewer/theme.hpp"
#include "app/viewer/widgets.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/output_file.hpp"
#include "scene/export.hpp"

namespace isoscope {
namespace {

constexpr float kCardWidth = 19;  // em
constexpr std::size_t kMostSurfacesListed = 8;

void measureRow(const std::string& label, const std::string& text) {
  ImGui::TextDisabled("%s", label.c_str());
  ImGui::SameLine(em(5.5F));
  paragraph(text, colour::kText);
}

// Volume and porosity need the caps, and the area of an interface is without them.
void offerCaps(Scene& scene, const SurfaceReport& total) {
  if (!total.measures.bounds) return;
  if (scene.isCapped()) {
    paragraph("The area includes the caps", colour::kDimText);
  } else if (!total.measures.closed &&
             button("Cap the walls, for volume and porosity", {-FLT_MIN, 0})) {
    scene.cap = true;
  }
}

void drawMeasures(Session& session) {
  const DrawnMeshes& meshes = session.meshes();
  if (!session.meshesAreCurrent() || !meshes.plan().finish.measures) {
    paragraph("Measuring", colour::kDimText);
    return;
  }
  const Grid& grid = meshes.dataset()->grid();
  const std::vector<SurfaceReport> reports = meshes.reports();
  if (reports.size() > 1 && reports.size() <= kMostSurfacesListed) {
    for (std::size_t surface = 0; surface < reports.size(); ++surface) {
      const SurfaceMeasures& measures = reports[surface].measures;
      measureRow(nameOfSurface(meshes.plan(), surface),
                 measures.volume ? "volume " + withUnits(*measures.volume, grid, 3)
                                 : "open, area " + withUnits(measures.area, grid, 2));
    }
    ImGui::Separator();
  }
  if (reports.size() > 1)
    paragraph(fmt::format("All {} surfaces together", reports.size()), colour::kDimText);
  const SurfaceReport total = totalOf(reports);
  std::string copied;
  for (const auto& [label, text] : linesOf(total, grid)) {
    measureRow(label, text);
    nameControl("Measured " + label, text);
    copied += fmt::format("{}\t{}\n", label, text);
  }
  if (session.coarsening() > 1) paragraph("Of the preview", colour::kWarning);
  if (session.dataset()->volume) offerCaps(session.scene(), total);
  if (button("Copy", {-FLT_MIN, 0})) ImGui::SetClipboardText(copied.c_str());
  tooltip("Copy these lines, for a spreadsheet or a text");
}

// A side that was not chosen depends on the level, and so counts as not set.
Plan withoutLevel(Session& session) {
  Plan plan = session.fullPlan().onlyFor(0);
  const Scene& scene = session.scene();
  plan.levels[0].value = 0;
  if (!scene.inside && !scene.surfaces[0].inside) plan.levels.clear();
  plan.finish.tagsPieces = false;
  plan.finish.painting = {};
  if (auto& tolerance = plan.finish.refinement.tolerance) tolerance->viewpoint.reset();
  return plan;
}

}  // namespace

void MeasuresCard::draw(Session& session, NoticeBoard& notices, ImVec2 corner) {
  job_.deliver(notices);
  if (session.dataset() == nullptr || !session.scene().measures) return;
  ImGui::SetNextWindowPos({corner.x - em(1), corner.y + em(1)}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({em(kCardWidth), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
  ImGui::Begin("measures", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
  // The plot comes first, so that it stays under the pointer while lines come and go.
  if (session.dataset()->volume && !showsRelief(session) && !session.scene().surfaces[0].isLabel)
    drawSweep(session, notices);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.5F), em(0.2F)});
  drawMeasures(session);
  ImGui::PopStyleVar();
  ImGui::End();
}

void MeasuresCard::drawSweep(Session& session, NoticeBoard& notices) {
  if (swept_.lock() != session.sharedDataset() || sweptPlan_ != withoutLevel(session)) {
    job_.cancel();
    rows_.clear();
  }
  job_.drawProgress();
  if (rows_.empty()) {
    if (job_.busy() || !button("Plot against the level", {-FLT_MIN, 0})) return;
    swept_ = session.sharedDataset();
    sweptPlan_ = withoutLevel(session);
    job_.start([this, scene = session.scene(), height = session.pictureHeight(),
                backend = session.backend(),
                dataset = session.sharedDataset()](Progress& progress) {
      return [this, rows = sweep(*backend, dataset, scene, {}, progress, height)] { rows_ = rows; };
    });
    return;
  }
  sweepPlot(rows_, session.dataset()->grid(), session.scene().surfaces[0].level);
  if (button("Save as CSV", {-FLT_MIN, 0}))
    saving_.ask(freeFileName(nameOf(*session.dataset()), ".csv"));
  const auto path =
      saving_.drawForWriting("Save the plot's numbers", [](std::filesystem::path typed) {
        return toLower(typed.extension().string()) == ".csv" ? typed : typed += ".csv";
      });
  if (!path) return;
  try {
    io::OutputFile file{*path};
    file.write(csvOf(rows_));
    file.commit();
    saving_.close();
    notices.post({Notice::Kind::News, "Saved " + savedPlaceOf(*path)});
  } catch (const Error& error) {
    saving_.refuse(error.what());
  }
}

}  // namespace isoscope
