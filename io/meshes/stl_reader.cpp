#include <fmt/core.h>

#include <array>
#include <cstring>
#include <glm/geometric.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/meshes/readers.hpp"
#include "io/meshes/stl_layout.hpp"
#include "io/meshes/text_lines.hpp"
#include "io/text_header.hpp"

namespace isoscope::io {
namespace {

// The normal, then the corners.
std::array<glm::dvec3, 4> facetAt(const char* bytes) {
  glm::vec3 values[4];
  std::memcpy(static_cast<void*>(values), bytes, sizeof values);
  return {values[0], values[1], values[2], values[3]};
}

std::uint64_t statedFacets(std::string_view head) {
  std::uint32_t count = 0;
  std::memcpy(&count, &head[kStlHeaderSize], sizeof count);
  return count;
}

bool hasSizeOfBinaryStl(std::string_view head, Extent size) {
  return head.size() >= kStlFacetsOffset && size.exact &&
         size.bytes == kStlFacetsOffset + kStlFacetSize * statedFacets(head);
}

// Whether most of the first facets that have an area have its normal, or none.
bool startsWithFacets(std::string_view head) {
  constexpr std::size_t kEnd = kStlFacetsOffset + 256 * kStlFacetSize;
  int balance = 0;
  for (std::size_t at = kStlFacetsOffset; at + kStlFacetSize <= std::min(head.size(), kEnd);
       at += kStlFacetSize) {
    const auto [normal, a, b, c] = facetAt(&head[at]);
    const glm::dvec3 across = glm::cross(b - a, c - a);
    if (glm::length(across) < 1e-40) continue;
    const double agreement = std::abs(glm::dot(glm::normalize(across), glm::normalize(normal)));
    balance += normal == glm::dvec3{0} || agreement > 0.99 ? 1 : -2;
  }
  return balance > 0;
}

// The header of a binary file may start with "solid" too, but its count and facets are not text.
bool isAsciiStl(std::string_view head) {
  const std::string text = asciiOf(head.substr(0, 1024));
  std::string_view rest = text;
  const bool isUtf16 = head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
  const std::string_view body = head.substr(std::min(head.size(), kStlHeaderSize), 512);
  return isKeyword(takeWord(rest).substr(0, 5), "solid") &&
         (isUtf16 || body.find('\0') == std::string_view::npos);
}

std::uint32_t weldedVertex(StoredMesh& mesh, PositionTable& table, const glm::dvec3& position) {
  const auto next = static_cast<std::uint32_t>(mesh.positions.size());
  const std::uint32_t vertex = table.findOrNote(position, next);
  return vertex == next ? mesh.addVertex(position) : vertex;
}

// Takes the text word by word, wherever its lines break.
class AsciiStlParser {
 public:
  explicit AsciiStlParser(MeshSource& source) : lines_(source) {}

  StoredMesh parse() && {
    for (auto word = nextWord(); !word.empty(); word = nextWord()) {
      if (!isKeyword(word.substr(0, 5), "solid")) lines_.failExpecting("\"solid\"", word);
      mesh_.notes.read(std::exchange(rest_, {}));
      for (word = nextWord(); isKeyword(word, "facet"); word = nextWord()) parseFacet();
      if (!isKeyword(word.substr(0, 8), "endsolid") && !isKeyword(word, "end")) {
        lines_.failExpecting(R"("facet" or "endsolid")", word);
      }
      rest_ = {};
    }
    return std::move(mesh_);
  }

 private:
  std::string_view nextWord() { return lines_.nextWord(rest_); }

  void expect(std::string_view word, std::string_view keyword) const {
    if (!isKeyword(word, keyword)) lines_.failExpecting(fmt::format("\"{}\"", keyword), word);
  }

  void parseFacet() {
    // The normal may be absent, or be any spelling of NaN.
    std::string_view word = nextWord();
    for (int passed = 0; passed < 4 && !isKeyword(word, "outer"); ++passed) word = nextWord();
    expect(word, "outer");
    expect(nextWord(), "loop");
    corners_.clear();
    for (word = nextWord(); isKeyword(word, "vertex"); word = nextWord()) {
      corners_.push_back(weldedVertex(mesh_, table_, lines_.takePosition(rest_)));
    }
    expect(word, corners_.size() < 3 ? "vertex" : "endloop");
    expect(nextWord(), "endfacet");
    mesh_.addFace(corners_);
  }

  TextLines lines_;
  std::string_view rest_;
  StoredMesh mesh_;
  PositionTable table_{mesh_.positions};
  std::vector<std::uint32_t> corners_;
};

[[noreturn]] void refuseStlSize(std::uint64_t facets, std::uint64_t size) {
  throw InputError(fmt::format(
      "its header counts {} triangles, which take {} bytes, but it ends at offset {}; {}",
      formatCount(facets), formatCount(kStlFacetsOffset + kStlFacetSize * facets),
      formatCount(size), kDamagedMesh));
}

std::uint64_t facetsToRead(MeshSource& source, std::string_view head) {
  const std::uint64_t stated = statedFacets(head);
  const auto [size, exact] = source.stream().remaining();
  if (!exact) return stated;
  const std::uint64_t room = (size - kStlFacetsOffset) / kStlFacetSize;
  if (room < stated) refuseStlSize(stated, size);
  // Programs that write to a pipe cannot go back to fill in the count.
  if (stated > 0 || room == 0 || size != kStlFacetsOffset + kStlFacetSize * room ||
      !startsWithFacets(head)) {
    return stated;
  }
  source.warn(fmt::format("its header counts no triangles; the {} that it holds are read",
                          formatCount(room)));
  return room;
}

StoredMesh readBinaryStl(MeshSource& source, std::string_view head) {
  if (head.size() < kStlFacetsOffset) {
    throw InputError(
        fmt::format("it ends at offset {}, within its header; {}", head.size(), kDamagedMesh));
  }
  StoredMesh mesh;
  mesh.notes.read(head.substr(0, kStlHeaderSize));
  const std::uint64_t facets = facetsToRead(source, head);
  ByteStream& stream = source.stream();
  if (stream.remaining().exact) mesh.triangles.reserve(facets);
  stream.skip(kStlFacetsOffset);
  PositionTable table{mesh.positions};
  for (std::uint64_t facet = 0; facet < facets; ++facet) {
    const std::string_view bytes = stream.peek(kStlFacetSize);
    if (bytes.size() < kStlFacetSize) refuseStlSize(facets, stream.position() + bytes.size());
    const auto values = facetAt(bytes.data());
    Triangle triangle{};
    for (int corner = 0; corner < 3; ++corner) {
      if (!isUsablePosition(values[corner + 1])) {
        throw InputError(
            fmt::format("offset {}: {}; {}", stream.position(), kUnusablePosition, kDamagedMesh));
      }
      triangle.corners[corner] = weldedVertex(mesh, table, values[corner + 1]);
    }
    mesh.triangles.push(triangle);
    stream.skip(kStlFacetSize);
    if (facet % 4096 == 0) source.report();
  }
  // Padding and a closing line are harmless; more facets, or bytes put in on the way, are not.
  const std::string_view tail = stream.peek(4096);
  const bool isText = std::ranges::all_of(
      tail, [](char c) { return (c >= ' ' && c <= '~') || c == '\r' || c == '\n' || c == '\x1A'; });
  const bool isPadding = isText || tail.find_first_not_of('\0') == std::string_view::npos;
  stream.skip(ByteStream::kAll);
  if (!isPadding) refuseStlSize(facets, stream.position());
  return mesh;
}

}  // namespace

Likeness likenessToStl(std::string_view head, Extent size) {
  if (hasSizeOfBinaryStl(head, size)) {
    return startsWithFacets(head) ? Likeness::Certain : Likeness::Possible;
  }
  if (isAsciiStl(head)) {
    const std::string text = toLower(asciiOf(head.substr(0, 1024)));
    const auto words = splitWords(text);
    const bool hasFacet =
        std::ranges::count(words, "facet") > 0 && std::ranges::count(words, "vertex") > 0;
    return hasFacet ? Likeness::Certain : Likeness::Possible;
  }
  const bool isShort = head.size() < kStlFacetsOffset + kStlFacetSize;
  return isShort || startsWithFacets(head) ? Likeness::Possible : Likeness::None;
}

StoredMesh readStl(MeshSource& source) {
  const std::string_view head = source.stream().peek(4096);
  if (!hasSizeOfBinaryStl(head, source.stream().remaining()) && isAsciiStl(head)) {
    return AsciiStlParser{source}.parse();
  }
  return readBinaryStl(source, head);
}

}  // namespace isoscope::io
