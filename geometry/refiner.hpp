#pragma once

namespace isoscope {

class Refiner {
 public:
  virtual ~Refiner() = default;
};

}  // namespace isoscope
