#include <csignal>

#include "app/command_line.hpp"

int main(int argc, char** argv) {
  std::signal(SIGXFSZ,
              SIG_IGN);  // a file size limit is then an error with a message, like a full disk
  return isoscope::runCommandLine(argc, argv);
}
