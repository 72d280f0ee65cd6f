#include "app/viewer/meshing_panel.hpp"

#include <algorithm>

#include "app/viewer/widgets.hpp"
#include "scene/coarser_step.hpp"
#include "scene/options.hpp"

namespace isoscope {
namespace {

void chooseStep(int& step) {
  constexpr int kOneByOne = 1;
  rowLabel("Step");
  // A typed step counts once it is complete: on the way to 12, a step of 1 may not fit.
  if (int wanted = step;
      ImGui::InputInt("##step", &wanted, kOneByOne, kOneByOne,
                      ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue)) {
    step = std::clamp(wanted, 1, kCoarsestStep);
  }
  tooltip(helpOf("step"));
}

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

void drawMeshingPanel(Scene& scene) {
  chooseStep(scene.step);
  chooseExtractor(scene.extractor);
}

}  // namespace isoscope
