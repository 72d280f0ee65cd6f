#include "io/meshes/text_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/meshes/stored_mesh.hpp"
#include "io/text_header.hpp"

namespace isoscope::io {

TextLines::TextLines(MeshSource& source)
    : source_(source), terminator_(lineTerminator(source.stream())) {
  const std::string_view head = source.stream().peek(2);
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
    throw InputError("is text in UTF-16; save it as UTF-8");
  }
}

std::optional<std::string_view> TextLines::next() {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  ByteStream& stream = source_.stream();
  std::string_view line = stream.peek(1);
  if (line.empty()) return std::nullopt;
  if (const std::size_t end = line.find(terminator_); end != std::string_view::npos) {
    line = line.substr(0, end);
    stream.skip(end + 1);
  } else {
    line = copy_ = stream.readLine(terminator_).value_or("");
  }
  if (++number_ % 4096 == 0) source_.report();
  while (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  if (line.find('\xA0') != std::string_view::npos) line = copy_ = withPlainSpaces(line);
  return line;
}

std::string_view TextLines::nextWord(std::string_view& rest) {
  while (true) {
    if (const std::string_view word = takeWord(rest); !word.empty()) return word;
    const auto line = next();
    if (!line) return {};
    rest = *line;
  }
}

double TextLines::numberOf(std::string_view word) {
  double value = 0;
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error == std::errc{} && stop == word.data() + word.size()) return value;

  std::string plain{word};
  std::ranges::replace(plain, ',', '.');
  const std::optional<double> number = parseNumber(plain);
  if (!number) failExpecting("a number", word);
  if (plain != word && !std::exchange(metComma_, true)) {
    source_.warn(fmt::format("line {}: the comma in {}, and any later one, is read as a point",
                             number_, excerpt(word)));
  }
  return *number;
}

glm::dvec3 TextLines::takePosition(std::string_view& text) {
  glm::dvec3 position;
  for (int axis = 0; axis < 3; ++axis) position[axis] = numberOf(takeWord(text));
  if (!isUsablePosition(position)) fail(kUnusablePosition);
  return position;
}

void TextLines::fail(std::string_view cause) const {
  throw InputError(fmt::format("line {}: {}; {}", number_, cause, kDamagedMesh));
}

void TextLines::failExpecting(std::string_view expected, std::string_view word) const {
  fail(fmt::format("expected {} but found {}", expected, word.empty() ? "nothing" : excerpt(word)));
}

}  // namespace isoscope::io
