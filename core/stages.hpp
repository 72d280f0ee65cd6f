#pragma once

#include <utility>
#include <vector>

#include "core/stopwatch.hpp"

namespace isoscope {

struct StageTime {
  const char* name;
  double milliseconds;
};

/// In the order in which they ran. A name may recur.
using StageTimes = std::vector<StageTime>;

/// Marks the consecutive stages of a job on E, an executor or OpenGL, for a profiler. Given
/// `times`, it also waits for each stage and appends what it took.
template <class E>
class Stages {
 public:
  explicit Stages(StageTimes* times) : times_(times) {}
  Stages(const Stages&) = delete;
  Stages& operator=(const Stages&) = delete;
  ~Stages() {
    if (name_ != nullptr) E::endRange();
  }

  /// Ends the stage before. `name` is a literal.
  void begin(const char* name) {
    end();
    E::beginRange(name);
    name_ = name;
    stopwatch_ = {};
  }

  void end() {
    if (name_ == nullptr) return;
    if (times_ != nullptr) {
      E::finish();
      times_->push_back({name_, stopwatch_.milliseconds()});
    }
    name_ = nullptr;
    E::endRange();
  }

 private:
  StageTimes* times_;
  const char* name_ = nullptr;
  Stopwatch stopwatch_;
};

}  // namespace isoscope
