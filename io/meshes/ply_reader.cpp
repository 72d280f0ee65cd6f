#include <fmt/core.h>

#include <array>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/meshes/ply_header.hpp"
#include "io/meshes/readers.hpp"
#include "io/text_header.hpp"

namespace isoscope::io {
namespace {

class AsciiPlyValues {
 public:
  explicit AsciiPlyValues(TextLines& lines) : lines_(lines) {}

  double take(StoredType /*type*/) { return lines_.numberOf(neededWord()); }
  void pass(StoredType /*type*/) { neededWord(); }
  void endRecord() {
    if (!takeWord(rest_).empty()) fail("the values do not match the header's properties");
  }
  bool hasMore() { return !nextWord().empty(); }
  [[noreturn]] void fail(std::string_view cause) const { lines_.fail(cause); }

 private:
  std::string_view nextWord() { return lines_.nextWord(rest_); }
  std::string_view neededWord() {
    const std::string_view word = nextWord();
    if (word.empty()) fail("the file ends before all that its header counts");
    return word;
  }

  TextLines& lines_;
  std::string_view rest_;
};

class BinaryPlyValues {
 public:
  BinaryPlyValues(MeshSource& source, ByteOrder order)
      : source_(source), swaps_(order != kNativeOrder) {}

  double take(StoredType type) {
    return visitStoredType(type, [this](auto value) {
      std::array<char, sizeof value> bytes{};
      if (ahead_.size() - used_ < bytes.size() && !refill(bytes.size())) {
        fail("the file ends before all that its header counts");
      }
      std::memcpy(bytes.data(), &ahead_[used_], bytes.size());
      used_ += bytes.size();
      if (swaps_) std::ranges::reverse(bytes);
      return static_cast<double>(std::bit_cast<decltype(value)>(bytes));
    });
  }
  void pass(StoredType type) { take(type); }
  void endRecord() {}
  bool hasMore() { return refill(16) || !trim(ahead_).empty(); }
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(
        fmt::format("offset {}: {}; {}", source_.stream().position() + used_, cause, kDamagedMesh));
  }

 private:
  bool refill(std::size_t count) {
    source_.stream().skip(std::exchange(used_, 0));
    source_.report();
    ahead_ = source_.stream().peek(count);
    return ahead_.size() >= count;
  }

  MeshSource& source_;
  bool swaps_;
  /// From the stream's position, which lags by `used_`.
  std::string_view ahead_;
  std::size_t used_ = 0;
};

// The first three are axes.
enum class PlyRole { X, Y, Z, Polygon, Strips, Other };

PlyRole roleOf(const PlyElement& element, const PlyProperty& property) {
  if (property.lengthType) {
    if (!isOneOf(property.name, "vertexindices vertexindex")) return PlyRole::Other;
    if (element.name == "face") return PlyRole::Polygon;
    return element.name == "tristrips" ? PlyRole::Strips : PlyRole::Other;
  }
  const bool isAxis =
      element.name == "vertex" && isOneOf(property.name, "x y z") && property.name.size() == 1;
  return isAxis ? static_cast<PlyRole>(property.name[0] - 'x') : PlyRole::Other;
}

std::vector<PlyRole> rolesOf(const PlyElement& element) {
  std::vector<PlyRole> roles;
  roles.reserve(element.properties.size());
  for (const PlyProperty& property : element.properties) roles.push_back(roleOf(element, property));
  if (element.count == 0) return roles;
  const auto need = [&](std::string_view name, PlyRole role, std::string_view property) {
    if (element.name != name || std::ranges::count(roles, role) > 0) return;
    throw InputError(fmt::format("its header gives a {} no {}; export it again as a plain mesh",
                                 name, property));
  };
  need("vertex", PlyRole::X, "x");
  need("vertex", PlyRole::Y, "y");
  need("vertex", PlyRole::Z, "z");
  need("face", PlyRole::Polygon, "list of vertex_indices");
  return roles;
}

// Of all elements of that name. In double, which no count overflows.
double plyCountOf(const PlyHeader& header, std::string_view name) {
  double count = 0;
  for (const PlyElement& element : header.elements) {
    if (element.name == name) count += static_cast<double>(element.count);
  }
  return count;
}

void refuseCountsBeyondFile(const PlyHeader& header, const ByteStream& stream) {
  // In ASCII a value takes a digit and a separator, but the last needs none.
  double least = header.order ? 0 : -1;
  for (const PlyElement& element : header.elements) {
    rolesOf(element);
    for (const PlyProperty& property : element.properties) {
      const std::size_t size =
          header.order ? sizeOf(property.lengthType.value_or(property.type)) : 2;
      least += static_cast<double>(element.count) * static_cast<double>(size);
    }
  }
  const Extent room = stream.remaining();
  if (least <= static_cast<double>(room.bytes)) return;
  throw InputError(fmt::format(
      "offset {}: what the header counts takes at least {:.0f} bytes, but {}{} follow it; {}",
      stream.position(), least, room.exact ? "" : "at most ", room.bytes, kDamagedMesh));
}

template <class Values>
class PlyBody {
 public:
  PlyBody(Values values, const PlyHeader& header, StoredMesh& mesh)
      : values_(values),
        header_(header),
        mesh_(mesh),
        vertexCount_(std::min<double>(plyCountOf(header, "vertex"), kNoVertex)) {}

  void read(MeshSource& source) {
    for (const PlyElement& element : header_.elements) {
      const std::vector<PlyRole> roles = rolesOf(element);
      const bool isVertex = element.name == "vertex";
      for (std::uint64_t record = 0; record < element.count && !roles.empty(); ++record) {
        readRecord(element, roles, isVertex);
      }
    }
    if (values_.hasMore()) source.warn("holds more than its header counts; the rest is not read");
    source.stream().skip(ByteStream::kAll);  // to a compressed file's checksum
  }

 private:
  void readRecord(const PlyElement& element, const std::vector<PlyRole>& roles, bool isVertex) {
    glm::dvec3 position{0};
    for (std::size_t i = 0; i < roles.size(); ++i) {
      const PlyProperty& property = element.properties[i];
      if (property.lengthType) {
        readList(values_.take(*property.lengthType), property.type, roles[i]);
      } else if (roles[i] == PlyRole::Other) {
        values_.pass(property.type);
      } else {
        position[static_cast<int>(roles[i])] = values_.take(property.type);
      }
    }
    values_.endRecord();
    if (!isUsablePosition(position)) values_.fail(kUnusablePosition);
    if (isVertex) mesh_.addVertex(position);
  }

  static bool isWholeBelow(double value, double end) {
    return value >= 0 && value < end && static_cast<std::uint32_t>(value) == value;
  }

  void readList(double length, StoredType type, PlyRole role) {
    if (!isWholeBelow(length, kNoVertex)) {
      values_.fail(fmt::format("a list has a length of {}", length));
    }
    corners_.clear();
    for (auto left = static_cast<std::uint32_t>(length); left > 0; --left) {
      if (role == PlyRole::Other) {
        values_.pass(type);
      } else {
        addCorner(values_.take(type), role);
      }
    }
    if (role == PlyRole::Polygon) mesh_.addFace(corners_);
  }

  void addCorner(double index, PlyRole role) {
    if (role == PlyRole::Strips && index == -1) {
      corners_.clear();
      return;
    }
    if (!isWholeBelow(index, vertexCount_)) {
      values_.fail(fmt::format("a face names vertex {}, but there are {}, counted from 0", index,
                               vertexCount_));
    }
    corners_.push_back(static_cast<std::uint32_t>(index));
    const std::size_t size = corners_.size();
    if (role != PlyRole::Strips || size < 3) return;
    // Every other triangle of a strip runs backwards.
    mesh_.triangles.push(
        {{corners_[size - 2 - size % 2], corners_[size - 3 + size % 2], corners_[size - 1]}});
  }

  Values values_;
  const PlyHeader& header_;
  StoredMesh& mesh_;
  double vertexCount_;
  std::vector<std::uint32_t> corners_;
};

}  // namespace

Likeness likenessToPly(std::string_view head, Extent /*size*/) {
  const std::string text = toLower(asciiOf(head.substr(0, 4096)));
  std::string_view rest = text;
  if (takeWord(rest) != "ply") return head.size() < 3 ? Likeness::Possible : Likeness::None;
  return rest.find("format") != std::string_view::npos ? Likeness::Certain : Likeness::Possible;
}

StoredMesh readPly(MeshSource& source) {
  TextLines lines{source};
  const PlyHeader header = readPlyHeader(lines);
  const double vertices = plyCountOf(header, "vertex");
  const double faces = plyCountOf(header, "face");
  if (vertices > 0 && faces + plyCountOf(header, "tristrips") == 0) {
    throw InputError(fmt::format(
        "is a point cloud: it has {:.0f} points and no faces; make a surface of it first, as "
        "Poisson reconstruction does",
        vertices));
  }
  refuseCountsBeyondFile(header, source.stream());
  // Our own files are welded, and their surfaces are to stay apart.
  StoredMesh mesh{.notes = header.notes, .splitsAtSeams = !header.notes.isOurs};
  if (source.stream().remaining().exact) {
    mesh.positions.reserve(static_cast<std::size_t>(vertices));
    mesh.triangles.reserve(static_cast<std::size_t>(faces));
  }
  if (header.order) {
    PlyBody{BinaryPlyValues{source, *header.order}, header, mesh}.read(source);
  } else {
    PlyBody{AsciiPlyValues{lines}, header, mesh}.read(source);
  }
  return mesh;
}

}  // namespace isoscope::io
