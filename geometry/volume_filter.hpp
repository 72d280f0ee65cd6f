#pragma once

namespace isoscope {

class VolumeFilter {
 public:
  virtual ~VolumeFilter() = default;
};

}  // namespace isoscope
