#include "io/vtk/xml_outline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace isoscope::io::vtk {
namespace {

constexpr std::size_t kLargestOutline = 16 << 20;

bool isXmlSpace(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

[[noreturn]] void rejectXml(std::string_view fault) {
  throw InputError(fmt::format("its XML {}; copy or download the file again", fault));
}

void skipXmlSpace(ByteStream& file) {
  for (std::size_t count = 1; count > 0;) {
    const std::string_view text = file.peek(1);
    count = file.skip(std::ranges::find_if_not(text, isXmlSpace) - text.begin());
  }
}

// Passes all before the next "<".
TextPlace passText(ByteStream& file) {
  skipXmlSpace(file);
  TextPlace place{.start = file.position()};
  std::uint64_t letters = 0;
  while (true) {
    std::string_view text = file.peek(1);
    text = text.substr(0, text.find('<'));
    if (text.empty()) break;
    std::uint32_t spaces = 0;
    for (const char letter : text) spaces += isXmlSpace(letter) ? 1 : 0;
    letters += text.size() - spaces;
    std::size_t end = text.size();
    while (end > 0 && isXmlSpace(text[end - 1])) --end;
    if (end > 0) place.size = file.position() + end - place.start;
    file.skip(text.size());
  }
  place.broken = letters < place.size;
  return place;
}

// From "<" to ">".
std::string readTag(ByteStream& file) {
  const bool comment = file.peek(4).starts_with("<!--");
  std::string tag;
  char quote = 0;
  for (char letter = 0; tag.size() < kLargestOutline && file.read({&letter, 1}) == 1;) {
    tag += letter;
    if (comment ? tag.ends_with("-->") : letter == '>' && quote == 0) return tag;
    if (letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    }
  }
  rejectXml("is cut short within a tag");
}

}  // namespace

TextPlace TextPlace::parse(std::string_view text) {
  std::vector<std::uint64_t> numbers;
  for (const std::string_view word : splitWords(text)) {
    numbers.push_back(parseInteger(word).value_or(0));
  }
  numbers.resize(3);
  return {numbers[0], numbers[1], numbers[2] != 0};
}

XmlOutline outlineXml(ByteStream& file) {
  XmlOutline outline;
  while (outline.markup.size() < kLargestOutline) {
    if (const TextPlace text = passText(file); text.size > 0) {
      outline.markup += fmt::format("{} {} {:d}", text.start, text.size, text.broken);
    }
    if (file.peek(1).empty()) return outline;
    const std::string tag = readTag(file);
    outline.markup += tag;
    if (!tag.starts_with("<AppendedData") || tag.ends_with("/>")) continue;
    skipXmlSpace(file);
    if (!file.peek(1).starts_with('_')) continue;
    outline.appended = file.position() + 1;
    outline.markup += "</AppendedData></VTKFile>";
    return outline;
  }
  throw LimitError(fmt::format("has over {} of XML tags; save it with fewer pieces or arrays",
                               formatBytes(kLargestOutline)));
}

}  // namespace isoscope::io::vtk
