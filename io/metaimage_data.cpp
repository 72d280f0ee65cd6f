#include "io/metaimage_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "io/compressed_stream.hpp"
#include "io/data_files.hpp"
#include "io/input_file.hpp"
#include "io/text_stream.hpp"

namespace isoscope::io {
namespace {

constexpr std::string_view kElementDataFile = "ElementDataFile";

// "LIST" has a file for each step of the slowest axis, and "LIST 2D" one for each block of two
// axes.
void nameListedFiles(const MetaHeader& header, ArraySource& source) {
  const std::vector<std::int64_t> sizes = header.sizes();
  const auto words = splitWords(header.text(kElementDataFile));
  std::int64_t axesEach = std::ssize(sizes) - 1;
  if (words.size() > 1) {
    axesEach = parseInteger(words[1].substr(0, words[1].find_first_of("dD"))).value_or(0);
    if (axesEach < 1 || axesEach > std::ssize(sizes)) {
      header.reject(kElementDataFile, fmt::format("a file can hold 1D to {}D", sizes.size()));
    }
  }
  for (std::size_t axis = axesEach; axis < sizes.size(); ++axis) source.parts *= sizes[axis];
  const std::vector<std::string>& names = header.listedFiles();
  if (names.size() != source.parts) {
    header.reject(kElementDataFile, fmt::format("name {} files below it, one a line, not {}",
                                                source.parts, names.size()));
  }
  source.name = [&names](std::uint64_t part) { return names[part]; };
}

// "PATTERN [FIRST [LAST [STEP]]]" has a file for each step of the slowest axis. Returns whether the
// field is of that form.
bool nameNumberedFiles(const MetaHeader& header, const ReadJob& job, ArraySource& source) {
  std::string_view pattern = header.text(kElementDataFile);
  if (isPresent(job.path.parent_path() / pattern)) return false;
  const std::vector<std::int64_t> numbers = takeTrailingIntegers(pattern, 3);
  if (!expandFilePattern(pattern, 0)) return false;

  const std::int64_t count = header.sizes().back();
  const std::int64_t first = numbers.empty() ? 1 : numbers[0];
  const std::int64_t step = numbers.size() == 3 ? numbers[2] : 1;
  const auto fitsInt = [](std::int64_t number) { return number == static_cast<int>(number); };
  if (!std::ranges::all_of(numbers, fitsInt) || step == 0 ||
      (numbers.size() > 1 && (numbers[1] - first) / step + 1 != count)) {
    header.reject(
        kElementDataFile,
        fmt::format("give a first number, a last one and a step that make {} files", count));
  }
  source.parts = count;
  source.name = [=](std::uint64_t part) {
    return expandFilePattern(pattern, first + static_cast<std::int64_t>(part) * step).value_or("");
  };
  return true;
}

// How one file's bytes become samples.
struct MetaEncoding {
  StoredType type;
  bool text;
  bool compressed;
  // From the start of the file; -1 if the samples end it.
  std::int64_t headerSize;
  std::int64_t compressedSize;

  bool isPlain() const { return !text && !compressed; }

  Stream openDetached(const std::filesystem::path& path, std::uint64_t sampleBytes,
                      const Progress& progress) const {
    if (text) return decodeText(openDecompressed(path, progress));
    if (compressed) return openFile(path, progress);
    return openDecompressed(path, progress, sampleBytes + std::max<std::int64_t>(headerSize, 0));
  }

  // Plain data is reached by ArraySource::offset instead.
  Stream decode(Stream stream) const {
    if (isPlain()) return stream;
    if (const auto start = std::max<std::int64_t>(headerSize, 0); start > 0) {
      stream->skip(start - std::min<std::uint64_t>(start, stream->position()));
    }
    if (text) return decodeNumbers(std::move(stream), type);
    // CompressedDataSize is often wrong, so it counts only where nothing else finds the data.
    const auto [left, exact] = stream->remaining();
    if (headerSize < 0 && exact && !startsWithGzip(*stream) && !startsWithZlib(*stream)) {
      stream->skip(left - std::min<std::uint64_t>(left, compressedSize));
    }
    return startsWithGzip(*stream) ? decodeGzip(std::move(stream)) : decodeZlib(std::move(stream));
  }
};

}  // namespace

ArraySource metaImageSource(const MetaHeader& header, const ArrayLayout& layout,
                            const ReadJob& job) {
  const std::uint64_t sampleBytes = layout.checkedByteCount();
  const MetaEncoding encoding{layout.type, !header.flag("BinaryData", true),
                              header.flag("CompressedData", false), header.integer("HeaderSize", 0),
                              header.integer("CompressedDataSize", 0)};
  if (encoding.headerSize < (encoding.text ? 0 : -1)) {
    header.reject("HeaderSize", "give 0 or more, or -1 for binary data that ends the file");
  }
  ArraySource source;
  if (encoding.isPlain()) {
    source.offset = encoding.headerSize;
    if (encoding.headerSize < 0) source.offset.reset();
  } else if (encoding.text) {
    source.surplus = Surplus::Refuse;
    source.textValueSize = sizeOf(layout.type);
    source.remedy = "check DimSize and BinaryData, and write numbers like 1234.5";
  }

  if (header.isLocal()) {
    if (header.isUtf16() && !encoding.text) {
      throw InputError("was saved as UTF-16 text, which ruins binary data; get a fresh copy");
    }
    if (encoding.headerSize > 0) {
      if (std::cmp_less(encoding.headerSize, header.end())) {
        header.reject("HeaderSize", "it counts from the start of the file, so include this header");
      }
      if (encoding.isPlain()) source.offset = encoding.headerSize - header.end();
    }
    source.open = [&header, &job, encoding](std::uint64_t) {
      Stream stream = decodeText(openDecompressed(job.path, job.progress));
      stream->skip(header.end() - stream->position());
      return encoding.decode(std::move(stream));
    };
    return source;
  }

  const std::string_view name = header.text(kElementDataFile);
  if (name.empty()) header.reject(kElementDataFile, "name the file with the samples");
  if (header.isList()) {
    nameListedFiles(header, source);
  } else if (!nameNumberedFiles(header, job, source)) {
    source.name = [name](std::uint64_t) { return std::string{name}; };
  }
  source.open = [&job, encoding, nameOfPart = source.name,
                 bytesEach = sampleBytes / source.parts](std::uint64_t part) {
    const auto path = locateDataFile(job.path.parent_path(), nameOfPart(part));
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the Stream owns it.
    return encoding.decode(encoding.openDetached(path, bytesEach, job.progress));
  };
  return source;
}

}  // namespace isoscope::io
