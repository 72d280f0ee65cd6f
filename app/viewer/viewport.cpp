#include "app/viewer/viewport.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "app/viewer/theme.hpp"
#include "app/viewer/widgets.hpp"
#include "scene/framing.hpp"

namespace isoscope {
namespace {

glm::dvec2 vectorOf(ImVec2 vector) { return {vector.x, vector.y}; }

// Only a drag that began on the picture reaches it, so a slider pulled out of the panel does not.
void followMouse(Camera& camera, ImVec2 corner, ImVec2 size) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
    const glm::dvec2 drag = vectorOf(io.MouseDelta) / double{size.y};
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !io.KeyShift) {
      camera.orbit(drag);
    } else {
      camera.pan(drag);
    }
  }
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const glm::dvec2 centre = vectorOf(corner) + vectorOf(size) / 2.0;
    camera.zoom(io.MouseWheel, (vectorOf(io.MousePos) - centre) / double{size.y});
  }
}

// What to say in place of a picture, if anything.
std::string hintFor(Session& session) {
  if (session.dataset() == nullptr) return session.busy() ? "" : "Drop a volume here";
  const DrawnMeshes& meshes = session.meshes();
  if (!meshes.dataset()) return "Making the surface";
  if (!session.meshesAreCurrent() || meshes.counts().triangles > 0 || meshes.failed() ||
      session.coarsening() > 1)
    return "";
  std::string hint = whyEmpty(*session.dataset(), meshes.plan(), 0, meshes.reports()[0]);
  hint[0] = 'N';  // "no surface ..."
  return hint;
}

void drawCentred(ImDrawList& list, const std::string& text, ImVec2 corner, ImVec2 size) {
  const float wrap = std::max(size.x - em(2), em(4));
  const ImVec2 extent = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap);
  list.AddText(nullptr, 0, {corner.x + (size.x - extent.x) / 2, corner.y + (size.y - extent.y) / 2},
               colour::kDimText, text.c_str(), nullptr, wrap);
}

}  // namespace

bool Viewport::draw(Session& session, ImVec2 corner, ImVec2 size) {
  const glm::dvec2 pixels = vectorOf(size) * vectorOf(ImGui::GetIO().DisplayFramebufferScale);
  pixels_ = glm::max(glm::ivec2{glm::round(pixels)}, 1);
  session.setPictureHeight(pixels_.y);
  Scene& scene = session.scene();
  if (session.meshesAreCurrent()) scene.camera = firstCamera(scene, session.meshes(), aspect());

  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  const glm::vec3 background = scene.look.background;
  ImGui::PushStyleColor(ImGuiCol_WindowBg, {background.r, background.g, background.b, 1});
  beginFixed("viewport", corner, size,
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  ImGui::InvisibleButton("picture", size,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  if (scene.camera) followMouse(*scene.camera, corner, size);
  ImDrawList* list = ImGui::GetWindowDrawList();
  ImGui::End();

  const bool drew = refresh(session);
  if (renderer_.texture() != 0) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui takes a GL name as a pointer
    list->AddImage(reinterpret_cast<ImTextureID>(std::uintptr_t{renderer_.texture()}), corner,
                   {corner.x + size.x, corner.y + size.y}, {0, 1}, {1, 0});
  }
  drawCentred(*list, hintFor(session), corner, size);
  return drew;
}

// Until a new source has its meshes, the last picture stays.
bool Viewport::refresh(Session& session) {
  const Scene& scene = session.scene();
  if (!session.meshesAreCurrent() || !scene.camera) return false;
  Drawn wanted{session.meshes().revision(), pixels_, *scene.camera, scene.look};
  wanted.look.transparent = false;
  for (const Surface& surface : scene.surfaces) wanted.colours.push_back(surface.colours);
  if (wanted == drawn_) return false;
  drawn_ = wanted;
  renderer_.draw(
      {session.meshes().surfaces(scene), session.dataset()->grid(), wanted.camera, wanted.look},
      pixels_);
  return true;
}

void Viewport::fit(Session& session) const {
  auto& camera = session.scene().camera;
  if (session.meshesAreCurrent() && camera) frame(*camera, session.meshes(), aspect());
}

std::optional<Image> Viewport::capture(Session& session, int supersample) {
  const Scene& scene = session.scene();
  if (!session.meshesAreCurrent() || !scene.camera) return std::nullopt;
  return renderer_.capture(
      {session.meshes().surfaces(scene), session.dataset()->grid(), *scene.camera, scene.look},
      pixels_, supersample);
}

}  // namespace isoscope
