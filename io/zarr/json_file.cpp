#include "io/zarr/json_file.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/input_file.hpp"
#include "io/text_stream.hpp"

namespace isoscope::io::zarr {
namespace {

constexpr std::size_t kLargestJson = 16 << 20;
// Printing a value recurses.
constexpr int kDeepestJson = 200;

std::string readJsonText(const std::filesystem::path& path, const Progress& progress) {
  const Stream file = decodeText(openFile(path, progress));
  if (file->remaining().bytes > kLargestJson) {
    throw InputError(fmt::format("is over {}; move the bulk of its attributes elsewhere",
                                 formatBytes(kLargestJson)));
  }
  std::string text(file->remaining().bytes, 0);
  text.resize(file->read(text));
  return text;
}

// Of the string that starts `text`, with its quotes.
std::size_t quotedLength(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

// Quotes the numbers that JSON lacks, and turns Latin-1 into UTF-8.
std::string strictJson(std::string_view text) {
  std::string strict;
  for (int depth = 0; !text.empty();) {
    std::size_t length = 0;
    for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
      if (text.starts_with(word)) length = word.size();
    }
    if (length > 0) {
      strict += fmt::format("\"{}\"", text.substr(0, length));
    } else if (text[0] == '"') {
      length = quotedLength(text);
      strict += printable(text.substr(0, length));
    } else {
      length = 1;
      strict += text[0];
      if (text[0] == '[' || text[0] == '{') ++depth;
      if (text[0] == ']' || text[0] == '}') --depth;
      if (depth > kDeepestJson) throw InputError("is nested too deeply; get a fresh copy");
    }
    text.remove_prefix(length);
  }
  return strict;
}

}  // namespace

Json readJson(const std::filesystem::path& path, const Progress& progress) try {
  if (!isPresent(path)) return {};
  Json json = Json::parse(strictJson(readJsonText(path, progress)), nullptr, false);
  if (!json.is_object()) throw InputError("is not valid JSON; correct it or get a fresh copy");
  return json;
} catch (const InputError& error) {
  const std::filesystem::path name = path.parent_path().filename() / path.filename();
  throw InputError(fmt::format("{} {}", name.string(), error.what()));
}

const Json& member(const Json& object, const char* key) {
  static const Json null;
  const auto found = object.find(key);
  return found == object.end() ? null : *found;
}

std::string textIn(const Json& object, const char* key, const char* fallback) {
  const Json& value = member(object, key);
  if (value.is_null()) return fallback;
  if (!value.is_string()) rejectMember(object, key, "only text is read there");
  return value.get<std::string>();
}

const Json::array_t& listIn(const Json& object, const char* key) {
  static const Json::array_t none;
  const Json& value = member(object, key);
  if (value.is_null()) return none;
  if (!value.is_array()) rejectMember(object, key, "give a list");
  return value.get_ref<const Json::array_t&>();
}

std::vector<std::int64_t> integersIn(const Json& object, const char* key) {
  std::vector<std::int64_t> integers;
  for (const Json& item : listIn(object, key)) {
    if (!item.is_number_integer() || item.get<std::int64_t>() < 0) {
      rejectMember(object, key, "give whole numbers that are not negative");
    }
    integers.push_back(item.get<std::int64_t>());
  }
  return integers;
}

void rejectMember(const Json& object, const char* key, std::string_view remedy) {
  constexpr std::size_t kLongestValue = 80;
  const Json& value = member(object, key);
  const std::string text = value.is_null() ? "missing" : value.dump();
  throw InputError(fmt::format("\"{}\" in its metadata is {}{}; {}", key,
                               text.substr(0, kLongestValue),
                               text.size() > kLongestValue ? "..." : "", remedy));
}

}  // namespace isoscope::io::zarr
