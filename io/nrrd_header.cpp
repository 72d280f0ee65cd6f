#include "io/nrrd_header.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "io/input_file.hpp"
#include "io/text_stream.hpp"

namespace isoscope::io {
namespace {

constexpr std::string_view kFields =
    "dimension type encoding endian sizes datafile lineskip byteskip space spacedimension "
    "spaceunits spaceorigin spacedirections spacings axismins axismaxs centers centerings units "
    "kinds blocksize content min max oldmin oldmax number sampleunits measurementframe "
    "thicknesses labels";
constexpr std::int64_t kMostAxes = 16;
constexpr std::size_t kLookahead = 4096;

// The text before the colon of a line that gives a known field.
std::optional<std::string_view> fieldName(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos || line.substr(colon).starts_with(":=")) return std::nullopt;
  const std::string_view name = line.substr(0, colon);
  return isOneOf(name, kFields) ? std::optional{name} : std::nullopt;
}

// A blank line ends the header, unless someone only spaced it out and another field follows.
bool fieldFollows(ByteStream& stream) {
  for (const std::string_view line : split(stream.peek(kLookahead).substr(0, kLookahead), "\r\n")) {
    if (fieldName(line)) return line.find(": ") != std::string_view::npos;
    if (!line.empty() && !line.starts_with('#') && line.find(':') == std::string_view::npos) break;
  }
  return false;
}

// Returns how many lines it read.
std::uint64_t readMagic(ByteStream& stream, char terminator) {
  std::uint64_t lines = 1;
  std::optional<std::string> line = stream.readLine(terminator);
  for (; line && trim(*line).empty(); ++lines) line = stream.readLine(terminator);
  if (!isOneOf(line.value_or(""), "nrrd00.01 nrrd0001 nrrd0002 nrrd0003 nrrd0004 nrrd0005")) {
    throw InputError(fmt::format(
        "starts with {}, not NRRD0001 to NRRD0005; it is damaged or of another format, so get a "
        "fresh copy or convert it",
        excerpt(trim(line.value_or("")))));
  }
  return lines;
}

// The length of the item that starts `text`; npos if a quote or a bracket is left open.
std::size_t itemLength(std::string_view text) {
  if (!text.starts_with('"') && !text.starts_with('(')) {
    return std::min(text.find_first_of(" \t"), text.size());
  }
  const std::size_t end = text.find(text.starts_with('"') ? '"' : ')', 1);
  return end == std::string_view::npos ? end : end + 1;
}

}  // namespace

NrrdHeader::NrrdHeader(const ReadJob& job) {
  Stream stream = openDecompressed(job.path, job.progress);
  utf16_ = startsWithUtf16(*stream);
  stream = decodeText(std::move(stream));
  const std::uint64_t start = stream->position();
  const char terminator = lineTerminator(*stream);

  std::uint64_t number = readMagic(*stream, terminator);
  bool listing = false;
  while (const std::optional<std::string> text = stream->readLine(terminator)) {
    ++number;
    const std::string plain = listing ? *text : withPlainSpaces(*text);
    const std::string_view line = trim(plain);
    if (line.empty() || line == "\x1A") {
      if (!listing && !fieldFollows(*stream)) break;
    } else if (listing) {
      listedFiles_.emplace_back(line);
    } else if (!line.starts_with('#')) {
      addLine(line, number, job);
      listing = startsList();
    }
  }
  length_ = stream->position() - start;
}

void NrrdHeader::addLine(std::string_view line, std::uint64_t number, const ReadJob& job) {
  const std::optional<std::string_view> name = fieldName(line);
  if (!name) {
    if (line.find(":=") != std::string_view::npos) return;  // a key and value of the writer's own
    if (line.find(':') == std::string_view::npos || line.find('\0') != std::string_view::npos) {
      throw InputError(fmt::format(
          "line {}, {}, is not like \"field: value\"; correct it, or put a blank line before data",
          number, excerpt(line)));
    }
    job.warn(fmt::format("line {}, {}, is no NRRD field and was ignored", number, excerpt(line)));
    return;
  }
  const std::string_view value = trim(line.substr(name->size() + 1));
  const auto [entry, added] =
      fields_.emplace(headerKeyword(*name), Field{std::string{value}, number});
  if (!added && entry->second.value != value) {
    throw InputError(fmt::format("lines {} and {} disagree on \"{}\"; remove one of them",
                                 entry->second.line, number, trim(*name)));
  }
}

bool NrrdHeader::startsList() const {
  if (!has("data file")) return false;
  const auto words = splitWords(text("data file"));
  return !words.empty() && toLower(words[0]) == "list" &&
         (words.size() == 1 || (words.size() == 2 && parseInteger(words[1])));
}

bool NrrdHeader::has(std::string_view field) const {
  return fields_.contains(headerKeyword(field));
}

const NrrdHeader::Field& NrrdHeader::find(std::string_view field) const {
  const auto entry = fields_.find(headerKeyword(field));
  if (entry != fields_.end()) return entry->second;
  throw InputError(fmt::format(
      "the header has no \"{}\" field; add it, or get a fresh copy if the file is cut short",
      field));
}

std::string_view NrrdHeader::text(std::string_view field) const { return find(field).value; }

std::int64_t NrrdHeader::integer(std::string_view field) const {
  const auto value = parseInteger(text(field));
  if (!value) reject(field, "give a whole number");
  return *value;
}

std::vector<std::string_view> NrrdHeader::items(std::string_view field) const {
  std::vector<std::string_view> items;
  for (std::string_view rest = has(field) ? text(field) : ""; !rest.empty();) {
    const std::size_t length = itemLength(rest);
    if (length == std::string_view::npos) reject(field, "close the quote or the bracket");
    items.push_back(rest.starts_with('"') ? rest.substr(1, length - 2) : rest.substr(0, length));
    rest = trim(rest.substr(length));
  }
  return items;
}

std::vector<std::string_view> NrrdHeader::perAxis(std::string_view field) const {
  auto values = items(field);
  const std::int64_t dimension = integer("dimension");
  if (has(field) && std::ssize(values) != dimension) {
    reject(field, fmt::format("give one for each of the {} axes", dimension));
  }
  return values;
}

double NrrdHeader::number(std::string_view field, std::string_view item) const {
  const auto value = parseNumber(item);
  if (!value) reject(field, fmt::format("write {} as a number like 1.5", excerpt(item)));
  return *value;
}

std::vector<std::int64_t> NrrdHeader::sizes() const {
  const std::int64_t dimension = integer("dimension");
  if (dimension < 1 || dimension > kMostAxes) {
    reject("dimension", fmt::format("give 1 to {}", kMostAxes));
  }
  std::vector<std::int64_t> sizes;
  for (const std::string_view item : perAxis("sizes")) {
    sizes.push_back(parseInteger(item).value_or(0));
  }
  if (sizes.empty() || std::ranges::min(sizes) < 1) reject("sizes", "give whole numbers from 1");
  return sizes;
}

void NrrdHeader::reject(std::string_view field, std::string_view remedy) const {
  const Field& found = find(field);
  throw InputError(fmt::format("line {}: cannot use {} as \"{}\"; {}", found.line,
                               excerpt(found.value), field, remedy));
}

Stream NrrdHeader::openAttachedData(const ReadJob& job) const {
  Stream stream = decodeText(openDecompressed(job.path, job.progress));
  stream->skip(length_);
  return stream;
}

}  // namespace isoscope::io
