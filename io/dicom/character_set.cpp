#include "io/dicom/character_set.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "core/text.hpp"

namespace isoscope::io::dicom {
namespace {

struct CharacterSet {
  /// How its defined terms end.
  std::string_view term;
  /// What follows ESC to select it for the bytes above 127.
  std::string_view escape;
  const char* encoding;
};

constexpr CharacterSet kCharacterSets[] = {
    {" 100", "-A", "ISO-8859-1"},
    {" 101", "-B", "ISO-8859-2"},
    {" 109", "-C", "ISO-8859-3"},
    {" 110", "-D", "ISO-8859-4"},
    {" 144", "-L", "ISO-8859-5"},
    {" 127", "-G", "ISO-8859-6"},
    {" 126", "-F", "ISO-8859-7"},
    {" 138", "-H", "ISO-8859-8"},
    {" 148", "-M", "ISO-8859-9"},
    {" 166", "-T", "TIS-620"},
    {" 203", "-b", "ISO-8859-15"},
    {" 13", ")I", "CP932"},
    {" 149", "$)C", "EUC-KR"},
    {" 58", "$)A", "GB2312"},
    {" 192", "", "UTF-8"},
    {"GB18030", "", "GB18030"},
    {"GBK", "", "GBK"},
};

template <class Text>
Text convertText(std::string bytes, const char* from, const char* to) {
  using Unit = Text::value_type;
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return Text(bytes.empty() ? 0 : 1, '?');
  Text text(2 * bytes.size(), 0);
  char* in = bytes.data();
  char* out = reinterpret_cast<char*>(text.data());
  std::size_t inLeft = bytes.size();
  std::size_t outLeft = text.size() * sizeof(Unit);
  while (iconv(converter, &in, &inLeft, &out, &outLeft), inLeft > 0 && outLeft > 0) {
    text[text.size() - outLeft / sizeof(Unit)] = '?';
    out += sizeof(Unit);
    outLeft -= sizeof(Unit);
    ++in;
    --inLeft;
  }
  iconv_close(converter);
  text.resize(text.size() - outLeft / sizeof(Unit));
  return text;
}

std::wstring decodeAs(std::string bytes, const char* encoding) {
  if (encoding == nullptr) return convertText<std::wstring>(printable(bytes), "UTF-8", "WCHAR_T");
  return convertText<std::wstring>(std::move(bytes), encoding, "WCHAR_T");
}

}  // namespace

std::wstring decodeText(std::string_view text, std::string_view characterSet) {
  constexpr char kEscape = '\33';
  const char* encoding = nullptr;
  for (const std::string_view term : split(characterSet, "\\")) {
    for (const CharacterSet& set : kCharacterSets) {
      if (encoding == nullptr && term.ends_with(set.term)) encoding = set.encoding;
    }
  }
  std::wstring result = decodeAs(std::string{text.substr(0, text.find(kEscape))}, encoding);
  for (std::size_t at = 0; (at = text.find(kEscape, at)) != std::string_view::npos;) {
    ++at;
    const std::string_view run = text.substr(at, text.find(kEscape, at) - at);
    const std::size_t last = run.find_first_not_of("$()-");
    if (last == std::string_view::npos) continue;
    const std::string_view escape = run.substr(0, last + 1);
    std::string bytes{run.substr(escape.size())};
    if (escape == "$B" || escape == "$(D") {
      result += decodeAs(kEscape + std::string{run}, "ISO-2022-JP-2");
      continue;
    }
    for (const CharacterSet& set : kCharacterSets) {
      if (escape == set.escape) encoding = set.encoding;
    }
    result += decodeAs(std::move(bytes), encoding);
  }
  return result;
}

std::string toUtf8(std::wstring_view text) {
  return convertText<std::string>(
      {reinterpret_cast<const char*>(text.data()), text.size() * sizeof(wchar_t)}, "WCHAR_T",
      "UTF-8");
}

}  // namespace isoscope::io::dicom
