#include "app/viewer/meshing_panel.hpp"

#include <fmt/core.h>

#include "scene/coarser_step.hpp"
#include "scene/option_values.hpp"
#include "scene/options.hpp"

namespace isoscope {
namespace {

void chooseExtractor(ExtractorKind& chosen) {
  rowLabel("Extractor");
  if (ImGui::BeginCombo("##extractor", std::string{nameOf(chosen)}.c_str())) {
    for (std::size_t index = 0; index < kExtractorNames.size(); ++index) {
      const auto kind = static_cast<ExtractorKind>(index);
      if (ImGui::Selectable(std::string{nameOf(kind)}.c_str(), kind == chosen)) chosen = kind;
    }
    ImGui::EndCombo();
  } else {
    tooltip(helpOf("extractor"));
  }
}

}  // namespace

void MeshingPanel::draw(Session& session, NoticeBoard& notices) {
  if (session.dataset()->mesh) return;
  chooseStep(session.scene().step, notices);
  chooseExtractor(session.scene().extractor);
}

void MeshingPanel::chooseStep(int& step, NoticeBoard& notices) {
  rowLabel("Step");
  ImGui::SetNextItemWidth(-stepButtonsWidth());
  const auto text = typed_.draw("##step", std::to_string(step));
  tooltip(helpOf("step"));
  try {
    if (text) step = static_cast<int>(value::integer(*text, 1, kCoarsestStep));
  } catch (const UsageError& error) {
    notices.post({Notice::Kind::Warning, fmt::format("Step \"{}\": {}", *text, error.what())});
  }
  stepButtons("step", step, 1, kCoarsestStep);
}

}  // namespace isoscope
