#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "io/meshes/record_writer.hpp"

namespace isoscope::io {

/// A ZIP archive (PKWARE's APPNOTE) written front to back: each entry's sizes follow its data.
/// libzip would need to seek in the file, and would compress on one thread.
class ZipWriter {
 public:
  /// Not every reader knows ZIP64, so it is only for archives that may reach 4 GiB.
  ZipWriter(RecordWriter& out, bool zip64) : out_(out), zip64_(zip64) {}

  /// An entry of what `writeContent` gives to the RecordWriter. `name` is short, and in ASCII.
  void add(std::string_view name, const std::function<void()>& writeContent);
  void finish();

 private:
  RecordWriter& out_;
  bool zip64_;
  std::string directory_;
  std::uint16_t entries_ = 0;
};

}  // namespace isoscope::io
