#include "app/commands/child_process.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>

#include "core/error.hpp"

namespace isoscope {
namespace {

[[noreturn]] void answer(int pipeEnd, const std::function<std::string()>& work) {
  std::string text;
  int status = 0;
  try {
    text = work();
  } catch (const std::exception& error) {
    text = error.what();
    status = 1;
  }
  dprintf(pipeEnd, "%s", text.c_str());
  _exit(status);
}

}  // namespace

std::string inChildProcess(const std::function<std::string()>& work) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw DeviceError("cannot open a pipe");
  const pid_t child = fork();
  if (child == 0) answer(ends[1], work);
  close(ends[1]);

  std::string text;
  std::array<char, 4096> piece{};
  for (ssize_t size = 0; (size = read(ends[0], piece.data(), piece.size())) > 0;) {
    text.append(piece.data(), size);
  }
  close(ends[0]);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) throw DeviceError("cannot start a process");
  if (WIFSIGNALED(status)) {
    throw DeviceError(fmt::format("the check crashed ({}); reinstall or update the graphics driver",
                                  strsignal(WTERMSIG(status))));
  }
  if (WEXITSTATUS(status) != 0)
    throw DeviceError(text.empty() ? "the driver ended the check" : text);
  return text;
}

}  // namespace isoscope
