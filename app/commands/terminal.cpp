#include "app/commands/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "core/error.hpp"
#include "core/text.hpp"

namespace isoscope {
namespace {

constexpr double kQuietSeconds = 0.3;
constexpr const char* kEraseLine = "\r\x1B[K";

// Failing to tell is no reason to stop.
void tell(const std::string& text) { static_cast<void>(std::fputs(text.c_str(), stderr)); }

}  // namespace

void printMessage(std::string_view message) {
  tell(fmt::format("isoscope: {}\n", printable(message)));
}

Terminal::Terminal() : progress_([this](const Progress::State& state) { show(state); }) {}

Terminal::~Terminal() { erase(); }

void Terminal::show(const Progress::State& state) {
  if (stopwatch_.seconds() < kQuietSeconds || isatty(STDERR_FILENO) == 0) return;
  const std::string share = state.fraction > 0 ? fmt::format(" {:.0f}%", 100 * state.fraction) : "";
  tell(kEraseLine + printable(state.stage) + share);
  showing_ = true;
}

void Terminal::erase() {
  if (showing_) static_cast<void>(std::fputs(kEraseLine, stderr));
  showing_ = false;
}

void Terminal::finish(std::string_view result) {
  erase();
  for (const std::string& warning : progress_.takeWarnings()) printMessage("warning: " + warning);
  const std::string lines = fmt::format("{}\n", result);
  if (std::fputs(lines.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    throw OutputError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

}  // namespace isoscope
