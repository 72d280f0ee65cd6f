#include "io/raw.hpp"

#include <fmt/core.h>

#include <limits>

#include "core/error.hpp"
#include "io/input_file.hpp"
#include "io/read_array.hpp"

namespace isoscope::io {
namespace {

// "256x256x128" or "512x512".
std::optional<glm::ivec3> dimsNamed(std::string_view word) {
  const auto pieces = split(word, "x");
  if (pieces.size() < 2 || pieces.size() > 3) return std::nullopt;
  glm::ivec3 dims{1};
  int axis = 0;
  for (const std::string_view piece : pieces) {
    const std::int64_t size = parseInteger(piece).value_or(0);
    if (size < 1 || size > std::numeric_limits<int>::max()) return std::nullopt;
    dims[axis++] = static_cast<int>(size);
  }
  return dims;
}

// The options, with what they leave open taken from the words of the file's name.
ReadOptions describe(const ReadJob& job) {
  ReadOptions named;
  const std::string name = toLower(job.path.filename().string());
  for (std::string_view word : split(name, "_-. ")) {
    // Of several sizes, such as a spacing and the dimensions, the last before the type counts.
    const auto dims = dimsNamed(word);
    if (dims && !(named.dims && named.type)) named.dims = dims;

    const bool bigEndian = word.ends_with("be");
    if (bigEndian || word.ends_with("le")) word.remove_suffix(2);
    const auto type = sampleTypeNamed(word);
    if (type) named.type = type;
    if (bigEndian && (type || (word.empty() && named.type))) named.byteOrder = ByteOrder::Big;
  }
  ReadOptions options = job.options;
  if (!options.dims) options.dims = named.dims;
  if (!options.type) options.type = named.type;
  if (!options.byteOrder) options.byteOrder = named.byteOrder;
  return options;
}

[[noreturn]] void refuseUndescribed(const ReadJob& job, const ReadOptions& known) {
  const auto question = questionAbout(job);
  std::string message = known.dims ? "has no header to give its sample type; give --dtype"
                                   : "has no header to give its size; give --dims and --dtype";
  if (question && !question->guesses.empty()) {
    const RawGuess& best = question->guesses[0];
    message += fmt::format(" ({}: {})", best.isConvincing ? "best guess" : "a weak guess",
                           best.layout.flags());
  } else if (known.dims) {
    message += ", such as uint8";
  }
  if (!known.dims) {
    message +=
        ", name it like skull_256x256x256_uint8.raw, or open the .hdr, .nhdr or .mhd that belongs "
        "to it";
  }
  if (question) throw UndescribedRaw(message, question);
  throw InputError(message);
}

}  // namespace

std::shared_ptr<const RawQuestion> questionAbout(const ReadJob& job) try {
  job.progress.begin("Guessing the layout");
  RawQuestion question{{job.path, job.progress}, describe(job)};
  question.guesses =
      guessRawLayouts(question.file, question.known, job.path.filename().string(), job.progress);
  return std::make_shared<const RawQuestion>(std::move(question));
} catch (const LimitError&) {
  return nullptr;
}

bool describesRaw(const ReadJob& job) {
  const ReadOptions options = describe(job);
  return options.dims && options.type;
}

Volume readRaw(const ReadJob& job) {
  const ReadOptions options = describe(job);
  if (!options.dims || !options.type) refuseUndescribed(job, options);
  const glm::ivec3 dims = *options.dims;
  const ArrayLayout layout{storedTypeOf(*options.type),
                           options.byteOrder.value_or(ByteOrder::Little),
                           {{dims.x}, {dims.y}, {dims.z}}};
  const std::uint64_t offset = options.offset.value_or(0);
  const std::uint64_t fileSize = offset + layout.checkedByteCount();

  // Only the file's size can reveal a wrong guess. Whoever gives an offset knows of other content.
  const ArraySource source{
      .open = [&](std::uint64_t) { return openDecompressed(job.path, job.progress, fileSize); },
      .offset = offset,
      .surplus = options.offset ? Surplus::Warn : Surplus::Refuse,
      .remedy = fmt::format("it was taken as {} {}, so check --dims, --dtype and --offset",
                            formatDims(dims), nameOf(*options.type))};
  return streamArray({.format = "raw"}, layout, source, job);
}

}  // namespace isoscope::io
