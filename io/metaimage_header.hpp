#pragma once

#include <map>
#include <vector>

#include "io/byte_stream.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

/// Whether `head` has the lines that a MetaImage header starts with.
bool looksLikeMetaHeader(std::string_view head);

/// The fields of a MetaImage header that bear on the volume, as text. A key is asked for by its
/// usual name, and stands for its synonyms. Accessors throw InputError, naming the line, when the
/// field is missing or is not what they are for.
class MetaHeader {
 public:
  explicit MetaHeader(const ReadJob& job);

  bool has(std::string_view key) const;
  std::string_view text(std::string_view key) const;
  std::int64_t integer(std::string_view key, std::int64_t otherwise) const;
  bool flag(std::string_view key, bool otherwise) const;
  std::vector<double> numbers(std::string_view key) const;
  /// DimSize, checked against NDims.
  std::vector<std::int64_t> sizes() const;
  [[noreturn]] void reject(std::string_view key, std::string_view remedy) const;

  bool isLocal() const;
  bool isList() const;
  /// The names that follow "ElementDataFile = LIST".
  const std::vector<std::string>& listedFiles() const { return listedFiles_; }
  /// Where LOCAL data starts, in the stream that decodeText gives.
  std::uint64_t end() const { return end_; }
  bool isUtf16() const { return utf16_; }

 private:
  struct Field {
    std::string key;
    std::string value;
    std::uint64_t line = 0;
  };

  bool counts(std::string_view key) const;
  void addLine(std::string_view line, std::uint64_t number);
  void settleSynonyms(const ReadJob& job);
  const Field& find(std::string_view key) const;

  std::map<std::string, Field> fields_;
  std::vector<std::string> listedFiles_;
  std::uint64_t end_ = 0;
  bool utf16_ = false;
};

}  // namespace isoscope::io
