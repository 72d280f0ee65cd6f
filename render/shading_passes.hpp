#pragma once

#include "render/look.hpp"
#include "render/program.hpp"

namespace isoscope {

struct Frame;

/// The compute passes that turn a G-buffer into a picture, whatever filled it.
class ShadingPasses {
 public:
  ShadingPasses();

  /// Fills the frame's other textures, ending with `antialiased`.
  void shade(const Frame& frame, const Texture& depths, const Look& look) const;

 private:
  Program occlusion_;
  Program blurOcclusion_;
  Program shade_;
  Program antialias_;
};

}  // namespace isoscope
