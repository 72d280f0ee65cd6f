#pragma once

#include "core/stages.hpp"

namespace isoscope {

/// A part of a backend whose stages can be timed.
class Timed {
 public:
  virtual ~Timed() = default;

  /// From now on, waits for each stage and appends its time to `times`. Null stops that.
  void timeStages(StageTimes* times) { stageTimes_ = times; }

 protected:
  StageTimes* stageTimes() const { return stageTimes_; }

 private:
  StageTimes* stageTimes_ = nullptr;
};

}  // namespace isoscope
