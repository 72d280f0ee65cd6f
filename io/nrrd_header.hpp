#pragma once

#include <map>
#include <vector>

#include "io/byte_stream.hpp"
#include "io/read_job.hpp"
#include "io/text_header.hpp"

namespace isoscope::io {

/// The fields of a NRRD header, as text. Accessors throw InputError, naming the line, when the
/// field is missing or is not what they are for.
class NrrdHeader {
 public:
  explicit NrrdHeader(const ReadJob& job);

  bool has(std::string_view field) const;
  std::string_view text(std::string_view field) const;
  std::int64_t integer(std::string_view field) const;
  /// Words, "quoted strings" (without the quotes) and (vectors). None if the field is missing.
  std::vector<std::string_view> items(std::string_view field) const;
  /// Likewise, but there must be one for each axis.
  std::vector<std::string_view> perAxis(std::string_view field) const;
  double number(std::string_view field, std::string_view item) const;
  std::vector<std::int64_t> sizes() const;
  [[noreturn]] void reject(std::string_view field, std::string_view remedy) const;

  /// The names that follow "data file: LIST".
  const std::vector<std::string>& listedFiles() const { return listedFiles_; }
  /// What follows the header in its own file.
  Stream openAttachedData(const ReadJob& job) const;
  bool isUtf16() const { return utf16_; }

 private:
  struct Field {
    std::string value;
    std::uint64_t line = 0;
  };

  void addLine(std::string_view line, std::uint64_t number, const ReadJob& job);
  const Field& find(std::string_view field) const;
  bool startsList() const;

  std::map<std::string, Field> fields_;
  std::vector<std::string> listedFiles_;
  std::uint64_t length_ = 0;
  bool utf16_ = false;
};

}  // namespace isoscope::io
