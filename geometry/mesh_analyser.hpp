#pragma once

namespace isoscope {

class MeshAnalyser {
 public:
  virtual ~MeshAnalyser() = default;
};

}  // namespace isoscope
