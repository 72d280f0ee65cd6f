#include "io/cube.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <glm/geometric.hpp>

#include "core/error.hpp"
#include "io/input_file.hpp"
#include "io/read_array.hpp"
#include "io/text_header.hpp"
#include "io/text_stream.hpp"
#include "io/transform_checks.hpp"

namespace isoscope::io {
namespace {

// Wide numbers fill their columns, so a minus sign after a digit starts a word too.
std::vector<std::string> cubeWords(std::string_view line) {
  std::string spaced;
  for (const char letter : withPlainSpaces(line)) {
    const bool afterDigit = !spaced.empty() && spaced.back() >= '0' && spaced.back() <= '9';
    if (letter == '-' && afterDigit) spaced += ' ';
    spaced += letter;
  }
  const auto words = splitWords(spaced);
  return {words.begin(), words.end()};
}

// The atoms and the origin, or the points and the step of an axis.
struct CubeRow {
  std::int64_t count = 0;
  glm::dvec3 vector{0};
  std::optional<std::int64_t> valuesEach;
};

std::optional<CubeRow> parseCubeRow(const std::vector<std::string>& words, bool first) {
  if (words.size() < 4 || words.size() > (first ? 5 : 4)) return std::nullopt;
  const auto count = parseInteger(words[0]);
  if (!count || *count != static_cast<int>(*count)) return std::nullopt;
  CubeRow row{*count};
  for (int i = 0; i < 3; ++i) {
    const auto number = parseNumber(words[i + 1]);
    if (!number) return std::nullopt;
    row.vector[i] = *number;
  }
  if (words.size() == 5) row.valuesEach = parseInteger(words[4]);
  return words.size() == 4 || row.valuesEach ? std::optional{row} : std::nullopt;
}

// The lines that are not blank, as words.
class CubeLines {
 public:
  CubeLines(ByteStream& stream, char terminator) : stream_(stream), terminator_(terminator) {}

  void skip(std::size_t count) {
    for (; number_ < count; ++number_) stream_.readLine(terminator_);
  }

  /// None at the end.
  std::vector<std::string> next() {
    constexpr std::size_t kLongest = 64 << 10;
    while (true) {
      line_ = stream_.readLine(terminator_);
      ++number_;
      if (!line_) return {};
      auto words = cubeWords(std::string_view{*line_}.substr(0, kLongest));
      if (!words.empty()) return words;
    }
  }

  [[noreturn]] void reject(std::string_view expected) const {
    if (!line_) {
      throw InputError(
          fmt::format("ends before {}; it is cut short, so get a fresh copy", expected));
    }
    throw InputError(
        fmt::format("line {}, {}, is not {}; correct it or the counts, with numbers like 1.5",
                    number_, excerpt(trim(*line_)), expected));
  }

 private:
  ByteStream& stream_;
  char terminator_;
  std::size_t number_ = 0;
  std::optional<std::string> line_;
};

bool isCubeAtom(const std::vector<std::string>& words) {
  return (words.size() == 4 || words.size() == 5) &&
         std::all_of(words.begin() + 1, words.end(),
                     [](const std::string& word) { return parseNumber(word).has_value(); });
}

// Whether the four rows of the grid come next, and then an atom with its charge if there are any.
bool startsCubeGrid(std::span<const std::string_view> lines) {
  std::int64_t atoms = 0;
  int rows = 0;
  for (const std::string_view line : lines) {
    const auto words = cubeWords(line);
    if (words.empty()) continue;
    if (rows == 4) return atoms == 0 || (words.size() == 5 && isCubeAtom(words));
    const auto row = parseCubeRow(words, rows == 0);
    if (!row || (rows > 0 && row->count == 0)) return false;
    if (rows++ == 0) atoms = row->count;
  }
  return false;
}

// How many lines come before the grid: two, unless blank ones were added or removed.
std::optional<std::size_t> countCubeComments(std::string_view text, char terminator) {
  const auto lines = split(text.substr(0, 4096), {&terminator, 1});
  for (const std::size_t count : {2, 1, 0, 3, 4, 5, 6}) {
    if (count < lines.size() && startsCubeGrid(std::span{lines}.subspan(count))) return count;
  }
  return std::nullopt;
}

struct CubeHeader {
  CubeRow atoms;
  /// Slowest first.
  CubeRow axes[3];
  std::int64_t channels = 1;
  std::uint64_t length = 0;
};

// A count and as many orbitals' numbers, on one line or more. Nothing if values come instead.
std::optional<std::int64_t> readOrbitalCount(CubeLines& lines) {
  constexpr std::string_view kExpected = "the count of orbitals and their numbers";
  std::vector<std::string> words = lines.next();
  if (words.empty()) lines.reject(kExpected);
  const auto count = parseInteger(words[0]);
  if (!count) return std::nullopt;
  const auto isWhole = [](const std::string& word) { return parseInteger(word).has_value(); };
  for (std::int64_t found = -1;; words = lines.next()) {
    found += std::ssize(words);
    if (words.empty() || *count < 1 || found > *count || !std::ranges::all_of(words, isWhole)) {
      lines.reject(kExpected);
    }
    if (found == *count) return count;
  }
}

CubeHeader readCubeHeader(ByteStream& stream) {
  const char terminator = lineTerminator(stream);
  CubeLines lines{stream, terminator};
  lines.skip(countCubeComments(stream.peek(4096), terminator).value_or(2));
  const auto readRow = [&](bool first, std::string_view expected) {
    const auto row = parseCubeRow(lines.next(), first);
    if (!row) lines.reject(expected);
    return *row;
  };
  CubeHeader header{readRow(true, "a cube file's count of atoms and origin")};
  for (CubeRow& axis : header.axes) axis = readRow(false, "an axis's count of points and step");
  for (std::int64_t atom = 0; atom < std::abs(header.atoms.count); ++atom) {
    if (!isCubeAtom(lines.next())) lines.reject("an atom's number, charge and position");
  }
  header.channels = std::max<std::int64_t>(header.atoms.valuesEach.value_or(1), 1);
  header.length = stream.position();
  if (header.atoms.count >= 0) return header;
  if (const auto orbitals = readOrbitalCount(lines)) {
    header.channels = *orbitals;
    header.length = stream.position();
  }
  return header;
}

Grid cubeGrid(const CubeHeader& header, glm::ivec3 dims, const ReadJob& job) {
  Grid grid{.units = "bohr"};
  glm::dmat4& transform = grid.indexToWorld;
  for (int axis = 0; axis < 3; ++axis) {
    transform[axis] = glm::dvec4{header.axes[axis].vector, 0};
    if (header.axes[axis].count < 0) grid.units = "angstrom";
  }
  for (int axis = 0; axis < 3; ++axis) {
    const double length = glm::length(transform[axis]);
    if (usableSpacing(length, 2 - axis, dims, job) != length) completeAxis(transform, axis);
  }
  std::swap(transform[0], transform[2]);
  transform[3] = glm::dvec4{header.atoms.vector, 1};
  return grid;
}

}  // namespace

bool isCube(std::string_view head, const ReadJob& job) {
  const std::string text = asciiOf(head);
  return !job.options.dims &&
         countCubeComments(text, text.find('\n') == std::string::npos ? '\r' : '\n');
}

Volume readCube(const ReadJob& job) {
  const auto openText = [&] { return decodeText(openDecompressed(job.path, job.progress)); };
  const CubeHeader header = readCubeHeader(*openText());
  ArrayLayout layout{StoredType::Float32, kNativeOrder, {{header.channels, AxisRole::Channel}}};
  for (const int axis : {2, 1, 0}) layout.axes.push_back({std::abs(header.axes[axis].count)});
  layout.checkedByteCount();

  // A decimal comma, a wrong count or a missed line of the header shows only in the total.
  ArraySource source{
      .surplus = Surplus::Refuse,
      .textValueSize = sizeof(float),
      .remedy = "check that the file is whole, its counts, and that numbers are like 1.5"};
  source.open = [&](std::uint64_t) {
    Stream stream = openText();
    stream->skip(header.length - stream->position());
    return decodeFortranNumbers(std::move(stream));
  };
  return streamArray({.grid = cubeGrid(header, layout.dims(), job), .format = "cube"}, layout,
                     source, job);
}

}  // namespace isoscope::io
