#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/meshes/readers.hpp"
#include "io/meshes/text_lines.hpp"
#include "io/text_header.hpp"

namespace isoscope::io {
namespace {

// Statements that do not change a surface of polygons.
bool isHarmlessStatement(std::string_view word) {
  constexpr std::string_view kKeywords[] = {"vn", "vt", "vp",     "o",      "g",      "s",     "l",
                                            "p",  "mg", "usemtl", "mtllib", "usemap", "maplib"};
  return std::ranges::any_of(kKeywords, [&](auto keyword) { return isKeyword(word, keyword); });
}

class ObjParser {
 public:
  explicit ObjParser(MeshSource& source) : source_(source), lines_(source) {}

  StoredMesh parse() && {
    while (const auto statement = nextStatement()) {
      std::string_view rest = *statement;
      const std::string_view word = takeWord(rest);
      if (isKeyword(word, "v")) {
        mesh_.addVertex(lines_.takePosition(rest));
      } else if (isKeyword(word, "f")) {
        parseFace(rest);
      } else if (!word.empty() && !isHarmlessStatement(word)) {
        passOver(word);
      }
    }
    if (verticesNeeded_ > mesh_.positions.size()) {
      throw InputError(fmt::format("line {}: a face names vertex {}, but there are {}; {}",
                                   neediestLine_, verticesNeeded_, mesh_.positions.size(),
                                   kDamagedMesh));
    }
    if (mesh_.positions.size() == 0 && !mesh_.notes.isOurs) {
      lines_.fail("the file ends without a vertex");
    }
    return std::move(mesh_);
  }

 private:
  // Continued lines are joined, and comments taken off. A comment is never continued: it may well
  // end with a Windows folder.
  std::optional<std::string_view> nextStatement() {
    joined_.clear();
    while (const auto next = lines_.next()) {
      std::string_view line = *next;
      const std::size_t comment = line.find('#');
      if (comment != std::string_view::npos && mesh_.positions.size() == 0) {
        mesh_.notes.read(line.substr(comment));
      }
      line = line.substr(0, comment);
      const std::size_t slash =
          line.find('\\') == std::string_view::npos ? line.size() : line.rfind('\\');
      if (slash == line.size() || !trim(line.substr(slash + 1)).empty()) {
        return joined_.empty() ? line : std::string_view{joined_.append(line)};
      }
      joined_.append(line.substr(0, slash)).push_back(' ');
    }
    if (!joined_.empty()) lines_.fail("the last line is to be continued");
    return std::nullopt;
  }

  void parseFace(std::string_view rest) {
    corners_.clear();
    for (auto word = takeWord(rest); !word.empty(); word = takeWord(rest)) {
      corners_.push_back(vertexOf(word));
    }
    if (corners_.size() < 3) lines_.fail("a face has fewer than three corners");
    mesh_.addFace(corners_);
  }

  // Of "v", "v/vt", "v//vn" or "v/vt/vn".
  std::uint32_t vertexOf(std::string_view word) {
    std::int64_t index = 0;
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, index);
    if (error != std::errc{} || (stop != end && *stop != '/')) {
      lines_.failExpecting("the number of a vertex", word);
    }
    const auto known = static_cast<std::int64_t>(mesh_.positions.size());
    if (index == 0) lines_.fail("a face names vertex 0, but they count from 1");
    if (index < -known) {
      lines_.fail(fmt::format("a face names vertex {}, but {} come before it", index, known));
    }
    if (index < 0) return static_cast<std::uint32_t>(known + index);
    if (std::cmp_greater(index, verticesNeeded_)) {
      verticesNeeded_ = index;
      neediestLine_ = lines_.number();
    }
    return static_cast<std::uint32_t>(index - 1);
  }

  void passOver(std::string_view word) {
    const auto isLetter = [](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; };
    if (word != "curv2" &&
        !std::ranges::all_of(word, [&](char c) { return isLetter(c) || c == '_'; })) {
      lines_.failExpecting("a statement of OBJ", word);
    }
    if (std::exchange(metUnknown_, true)) return;
    source_.warn(
        fmt::format("line {}: {} and any other such statements are passed over; only "
                    "polygons are read",
                    lines_.number(), excerpt(word)));
  }

  MeshSource& source_;
  TextLines lines_;
  StoredMesh mesh_;
  std::string joined_;
  std::vector<std::uint32_t> corners_;
  std::uint64_t verticesNeeded_ = 0;
  std::uint64_t neediestLine_ = 0;
  bool metUnknown_ = false;
};

}  // namespace

// OBJ has no magic, but three vertices before any foreign line are as good.
Likeness likenessToObj(std::string_view head, Extent /*size*/) {
  const std::string text = asciiOf(head);
  if (2 * text.size() + 8 < head.size() && text.find("\nv ") == std::string::npos) {
    return Likeness::None;
  }
  int statements = 0;
  int vertices = 0;
  for (std::string_view line : split(text, "\r\n")) {
    const std::string_view word = takeWord(line);
    if (word.empty() || word[0] == '#') continue;
    const bool isVertex = isKeyword(word, "v");
    if (!isVertex && !isKeyword(word, "f") && !isHarmlessStatement(word)) {
      return statements > 0 ? Likeness::Possible : Likeness::None;
    }
    ++statements;
    if (isVertex && parseNumber(takeWord(line)) && ++vertices == 3) return Likeness::Certain;
  }
  return Likeness::Possible;
}

StoredMesh readObj(MeshSource& source) { return ObjParser{source}.parse(); }

}  // namespace isoscope::io
