#include "io/read_ahead.hpp"

#include <vector>

#include "core/progress.hpp"
#include "io/input_file.hpp"

namespace isoscope {

std::jthread readAhead(const std::filesystem::path& path) {
  return std::jthread{[path](const std::stop_token& stop) {
    try {
      const Progress progress;
      const io::Stream file = io::openFile(path, progress);
      std::vector<char> piece(1 << 20);
      while (!stop.stop_requested() && file->read(piece) == piece.size()) {
      }
    } catch (const std::exception&) {
      return;
    }
  }};
}

}  // namespace isoscope
