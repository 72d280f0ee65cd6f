#pragma once

#include <string>
#include <string_view>

#include "core/progress.hpp"
#include "core/stopwatch.hpp"

namespace isoscope {

/// One line on standard error, after the program's name.
void printMessage(std::string_view message);

/// A command's two streams. Progress shows on standard error, if that is a terminal and the work
/// takes a while. Warnings wait for the result, so that a failure is one message.
class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  Progress& progress() { return progress_; }
  /// Prints the warnings, then `result` and a line end. Throws OutputError if it cannot.
  void finish(std::string_view result);

 private:
  void show(const Progress::State& state);
  void erase();

  Stopwatch stopwatch_;
  bool showing_ = false;
  Progress progress_;
};

}  // namespace isoscope
