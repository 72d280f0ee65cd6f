#include "render/shading_passes.hpp"

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "render/frame.hpp"
#include "shaders/sources.hpp"

namespace isoscope {

ShadingPasses::ShadingPasses()
    : occlusion_(shaders::kOcclusionComp),
      blurOcclusion_(shaders::kBlurOcclusionComp),
      shade_(shaders::kShadeComp),
      antialias_(shaders::kAntialiasComp) {}

void ShadingPasses::shade(const Frame& frame, const Texture& depths, const Look& look) const {
  for (const Program* pass : {&occlusion_, &blurOcclusion_, &shade_}) frame.describeTo(*pass);
  // Rounded here, so that every device stores the same bytes.
  const glm::vec3 background = glm::round(look.background * 255.0F) / 255.0F;
  shade_.set("background", look.transparent ? glm::vec4{0} : glm::vec4{background, 1});

  occlusion_.fill(frame.rawOcclusion, {&depths, &frame.surfaces});
  blurOcclusion_.fill(frame.occlusion, {&depths, &frame.surfaces, &frame.rawOcclusion});
  shade_.fill(frame.shaded, {&depths, &frame.surfaces, &frame.occlusion});
  antialias_.fill(frame.antialiased, {&frame.shaded});
}

}  // namespace isoscope
