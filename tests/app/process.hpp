#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/scratch_folder.hpp"

namespace isoscope::test {

using Arguments = std::vector<std::string>;

/// The isoscope that was built, or $ISOSCOPE_PROGRAM.
std::string program();

struct Outcome {
  /// The exit status, or 128 plus the signal.
  int status = 0;
  std::string out;
  std::string err;
};

/// A child process, whose output is kept. Its end, or ours, ends it.
class Process {
 public:
  /// `command` may start with NAME=VALUE settings, as for env(1).
  Process(const Arguments& command, const std::filesystem::path& workingFolder);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  Outcome wait();
  std::string outSoFar() const { return readFile(logs_ / "out"); }
  std::string errSoFar() const { return readFile(logs_ / "err"); }
  /// Processor time used by all its threads.
  double cpuSeconds() const;

 private:
  ScratchFolder logs_;
  int id_ = 0;
};

}  // namespace isoscope::test
