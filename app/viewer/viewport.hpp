#pragma once

#include <imgui.h>

#include <optional>

#include "render/renderer.hpp"
#include "scene/session.hpp"

namespace isoscope {

/// The picture, and the mouse that moves its camera. It is drawn again only when it would differ.
class Viewport {
 public:
  /// Returns whether it had to draw the surface. Throws LimitError once for a size it cannot draw.
  bool draw(Session& session, ImVec2 corner, ImVec2 size);
  /// The part of the last drawing that went on choosing a rasteriser.
  double timingMilliseconds() const { return renderer_.timingMilliseconds(); }
  void fit(Session& session) const;
  /// What is on show, without the panel; nothing if there is no picture.
  std::optional<Image> capture(Session& session, int supersample);

 private:
  // What the picture depends on.
  struct Drawn {
    std::uint64_t revision = 0;
    glm::ivec2 pixels{0};
    Camera camera;
    Look look;
    std::vector<SurfaceColours> colours;

    bool operator==(const Drawn&) const = default;
  };

  double aspect() const { return static_cast<double>(pixels_.x) / pixels_.y; }
  bool refresh(Session& session);

  Renderer renderer_;
  glm::ivec2 pixels_{1};
  Drawn drawn_;
};

}  // namespace isoscope
