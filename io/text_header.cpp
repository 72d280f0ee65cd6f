#include "io/text_header.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace isoscope::io {

std::string headerKeyword(std::string_view text) {
  std::string word = toLower(trim(text));
  std::erase_if(word, [](char c) { return c == ' ' || c == '\t' || c == '-' || c == '_'; });
  return word;
}

bool isOneOf(std::string_view text, std::string_view keywords) {
  return std::ranges::count(splitWords(keywords), headerKeyword(text)) > 0;
}

std::string withPlainSpaces(std::string_view line) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  std::string plain;
  for (auto at = line.find(kNoBreakSpace); at != std::string_view::npos;
       at = line.find(kNoBreakSpace)) {
    plain.append(line.substr(0, at)).append(" ");
    line.remove_prefix(at + kNoBreakSpace.size());
  }
  return plain.append(line);
}

char lineTerminator(ByteStream& stream) {
  const std::string_view text = trim(stream.peek(4096));
  const std::string_view rest = text.substr(std::min(text.find('\r'), text.size()));
  const std::size_t next = rest.find_first_not_of('\r');
  const bool loneCr =
      text.find('\r') < text.find('\n') && next != std::string_view::npos && rest[next] != '\n';
  return loneCr ? '\r' : '\n';
}

std::string asciiOf(std::string_view head) {
  std::string text = withPlainSpaces(head);
  std::erase_if(text, [](char letter) { return letter == 0 || (letter & 0x80) != 0; });
  return text;
}

}  // namespace isoscope::io
