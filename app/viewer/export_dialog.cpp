#include "app/viewer/export_dialog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/viewer/cap_switch.hpp"
#include "app/viewer/theme.hpp"
#include "app/viewer/widgets.hpp"
#include "core/text.hpp"
#include "scene/export.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/portion/carry_over.hpp"
#include "scene/portion/portion_text.hpp"
#include "scene/relief/relief_scene.hpp"

namespace isoscope {
namespace {

constexpr std::array<std::string_view, 5> kExtensions{".stl", ".3mf", ".ply", ".obj", ".glb"};

int formatOf(const std::filesystem::path& path) {
  return static_cast<int>(std::ranges::find(kExtensions, toLower(path.extension().string())) -
                          kExtensions.begin());
}

bool hasFormat(const std::filesystem::path& path) {
  return formatOf(path) < std::ssize(kExtensions);
}

// If the volume is coarser than its file: says so, and offers the command for the full mesh.
void drawCoarseness(Session& session, NoticeBoard& notices, const std::filesystem::path& path) {
  const std::string warning = exportWarningOf(*session.dataset());
  if (warning.empty()) return;
  paragraph(warning, colour::kWarning);
  nameControl("Coarser export", warning);
  if (!button("Copy that command")) return;
  const auto failure = failureOf([&] {
    Settings full{atFullResolution(session.scene(), *session.dataset())};
    full.scene.cap = full.scene.isCapped();
    ImGui::SetClipboardText(meshCommandFor(full, path).c_str());
  });
  notices.post(failure.value_or(
      Notice{Notice::Kind::News, "Copied the command that writes this mesh at full resolution"}));
}

// STL has no unit, so a formula or a molecule comes out at a size that may surprise.
void drawPrintedSize(const Dataset& dataset) {
  if (!dataset.volume || dataset.grid().units == "mm") return;
  const Box box = dataset.grid().bounds();
  const glm::dvec3 size = box.high - box.low;
  const std::string text = fmt::format(
      "A slicer takes STL's numbers as millimetres, so the whole box is {:.4g} \u00d7 {:.4g} "
      "\u00d7 {:.4g} mm",
      size.x, size.y, size.z);
  paragraph(text, colour::kDimText);
  nameControl("Printed size", text);
}

std::string summaryOf(const SurfaceReport& total) {
  const std::uint64_t pieces = total.pieces.pieces;
  return fmt::format("{} triangles, {}{}", formatCount(total.counts().triangles),
                     total.measures.closed ? "closed" : "not closed",
                     pieces > 1 ? fmt::format(", in {} pieces", formatCount(pieces)) : "");
}

}  // namespace

void ExportDialog::ask(const Dataset& dataset) {
  prompt_.ask(freeFileName(nameOf(dataset), extension_));
}

void ExportDialog::draw(Session& session, NoticeBoard& notices) {
  job_.deliver(notices);
  job_.drawProgress();
  if (session.dataset() == nullptr) return;
  const auto withFormat = [this](std::filesystem::path typed) {
    return hasFormat(typed) ? typed : typed += extension_;
  };
  const auto path = prompt_.drawForWriting("Export the mesh", withFormat, [&](std::string& typed) {
    drawChoices(session, typed);
    drawCoarseness(session, notices, withFormat(typed));
  });
  if (!path) return;
  prompt_.close();
  job_.start([&notices, backend = session.backend(), dataset = session.sharedDataset(),
              scene = session.scene(), plan = session.fullPlan(),
              path = *path](Progress& progress) {
    const SurfaceReport total =
        totalOf(exportSurfaces(*backend, dataset, scene, plan, path, progress));
    return [&notices, total, path, warning = exportWarningOf(*dataset)] {
      notices.post(
          {Notice::Kind::News, fmt::format("Saved {}: {}", savedPlaceOf(path), summaryOf(total))});
      if (!warning.empty()) notices.post({Notice::Kind::Warning, warning});
    };
  });
}

void ExportDialog::drawChoices(Session& session, std::string& path) {
  if (hasFormat(path)) extension_ = kExtensions.at(formatOf(path));
  rowLabel("Format");
  if (const auto chosen =
          segmented({"STL", "3MF", "PLY", "OBJ", "glTF"}, formatOf("a" + extension_))) {
    if (hasFormat(path)) path.resize(path.size() - extension_.size());
    extension_ = kExtensions.at(*chosen);
    path += extension_;
  }
  Scene& scene = session.scene();
  auto percent = static_cast<float>(100 * scene.simplify);
  const auto triangles = static_cast<double>(session.meshes().counts().triangles);
  const std::string format =
      fmt::format("%.3g%%: {} triangles", formatCount(std::llround(triangles * scene.simplify)));
  rowLabel("Simplify to");
  if (ImGui::SliderFloat("##simplify", &percent, 0.5F, 100, format.c_str(),
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp)) {
    scene.simplify = percent / 100.0;
  }
  tooltip(helpOf("simplify"));
  if (session.dataset()->volume) drawCapSwitch("Cap the walls, as a solid to print needs", scene);
  if (extension_ == ".stl" && !isRelief(scene, *session.dataset())) {
    drawPrintedSize(*session.dataset());
  }
}

}  // namespace isoscope
