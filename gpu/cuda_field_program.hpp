#pragma once

#include <list>
#include <mutex>

#include "field/tape.hpp"
#include "geometry/field_program.hpp"

namespace isoscope {

/// Compiles tapes for the card, and keeps the newest programs. It serves any number of threads.
class CudaFieldCompiler {
 public:
  /// Throws NoCompiler.
  std::shared_ptr<const FieldProgram> compile(const FieldTapes& tapes);

 private:
  struct Kept {
    std::string source;
    std::shared_ptr<const FieldProgram> program;
  };

  std::mutex mutex_;
  std::list<Kept> kept_;  // the last used is first
};

}  // namespace isoscope
