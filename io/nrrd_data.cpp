#include "io/nrrd_data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "io/compressed_stream.hpp"
#include "io/data_files.hpp"
#include "io/input_file.hpp"
#include "io/text_stream.hpp"

namespace isoscope::io {
namespace {

using Path = std::filesystem::path;

constexpr std::string_view kDataFile = "data file";

struct DataFiles {
  std::uint64_t count = 1;
  std::function<std::string(std::uint64_t)> name;
  // How many of the axes each file holds, where the header says.
  std::optional<std::int64_t> axesEach;
};

// "PATTERN FIRST LAST STEP [AXES]", if the field is of that form.
std::optional<DataFiles> numberedFiles(const NrrdHeader& header) {
  std::string_view pattern = header.text(kDataFile);
  const std::vector<std::int64_t> numbers = takeTrailingIntegers(pattern, 4);
  if (numbers.size() < 3 || pattern.find('%') == std::string_view::npos) return std::nullopt;

  if (!expandFilePattern(pattern, 0))
    header.reject(kDataFile, "give a pattern with one %d, such as %03d");
  const std::int64_t first = numbers[0];
  const std::int64_t last = numbers[1];
  const std::int64_t step = numbers[2];
  const auto fitsInt = [](std::int64_t number) { return number == static_cast<int>(number); };
  if (!std::ranges::all_of(numbers, fitsInt) || step == 0 ||
      (step > 0 ? last < first : last > first)) {
    header.reject(kDataFile, "give a first number, a last one and a step that leads to it");
  }
  const auto name = [=](std::uint64_t part) {
    return expandFilePattern(pattern, first + static_cast<std::int64_t>(part) * step).value_or("");
  };
  return DataFiles{static_cast<std::uint64_t>((last - first) / step + 1), name,
                   numbers.size() == 4 ? std::optional{numbers[3]} : std::nullopt};
}

// Several files hold a block of the fastest axes each, or equal slabs along the slowest.
void checkFileCount(const DataFiles& files, const NrrdHeader& header) {
  const std::vector<std::int64_t> sizes = header.sizes();
  const std::int64_t axesEach = files.axesEach.value_or(std::ssize(sizes) - 1);
  if (axesEach < 0 || axesEach > std::ssize(sizes)) {
    header.reject(kDataFile, fmt::format("a file can hold up to {} axes", sizes.size()));
  }
  if (axesEach == std::ssize(sizes)) {
    if (sizes.back() % files.count == 0) return;
    header.reject(kDataFile, fmt::format("{} files cannot share {} slices evenly, so check them",
                                         files.count, sizes.back()));
  }
  std::uint64_t needed = 1;
  for (std::size_t axis = axesEach; axis < sizes.size(); ++axis) needed *= sizes[axis];
  if (needed == files.count) return;
  header.reject(kDataFile, fmt::format("name {} files, not {}", needed, files.count));
}

DataFiles dataFiles(const NrrdHeader& header) {
  std::optional<DataFiles> files = numberedFiles(header);
  if (const auto& listed = header.listedFiles(); !listed.empty()) {
    files = {listed.size(), [&listed](std::uint64_t part) { return listed[part]; },
             parseInteger(splitWords(header.text(kDataFile)).back())};
  }
  if (files) {
    checkFileCount(*files, header);
    return *files;
  }
  if (header.text(kDataFile).empty()) header.reject(kDataFile, "name the file with the samples");
  return {1, [&header](std::uint64_t) { return std::string{header.text(kDataFile)}; }};
}

// How one file's bytes become samples.
struct Decoding {
  NrrdEncoding encoding;
  StoredType type;
  std::int64_t lineSkip;
  std::int64_t byteSkip;
  std::uint64_t sampleBytes;

  bool isText() const { return encoding == NrrdEncoding::Ascii || encoding == NrrdEncoding::Hex; }

  Stream open(const Path& path, const Progress& progress) const {
    if (isText()) return decodeText(openDecompressed(path, progress));
    if (encoding != NrrdEncoding::Raw) return openFile(path, progress);
    return openDecompressed(path, progress, sampleBytes + std::max<std::int64_t>(byteSkip, 0));
  }

  // Lines are skipped before decompressing, and bytes after it, by ArraySource::offset.
  Stream decode(Stream stream) const {
    for (std::int64_t line = 0; line < lineSkip; ++line) {
      if (stream->readLine()) continue;
      throw InputError(
          fmt::format("ends within the {} lines to skip; check \"line skip\"", lineSkip));
    }
    if (encoding == NrrdEncoding::Raw) return stream;
    if (encoding == NrrdEncoding::Gzip) return decodeGzip(std::move(stream));
    if (encoding == NrrdEncoding::Bzip2) return decodeBzip2(std::move(stream));
    stream->skip(byteSkip);
    if (encoding == NrrdEncoding::Hex) return decodeHex(std::move(stream));
    return decodeNumbers(std::move(stream), type);
  }
};

}  // namespace

NrrdEncoding nrrdEncoding(const NrrdHeader& header) {
  const std::string_view name = header.text("encoding");
  if (isOneOf(name, "raw")) return NrrdEncoding::Raw;
  if (isOneOf(name, "gzip gz")) return NrrdEncoding::Gzip;
  if (isOneOf(name, "bzip2 bz2")) return NrrdEncoding::Bzip2;
  if (isOneOf(name, "ascii text txt")) return NrrdEncoding::Ascii;
  if (isOneOf(name, "hex")) return NrrdEncoding::Hex;
  header.reject("encoding", "save it as raw, gzip, bzip2, ascii or hex");
}

ArraySource nrrdSource(const NrrdHeader& header, const ArrayLayout& layout, const ReadJob& job) {
  const auto skipOf = [&](const char* field) {
    return header.has(field) ? header.integer(field) : 0;
  };
  Decoding decoding{nrrdEncoding(header), layout.type, skipOf("line skip"), skipOf("byte skip"),
                    layout.checkedByteCount()};
  if (decoding.lineSkip < 0) header.reject("line skip", "give 0 or more");
  if (decoding.byteSkip < (decoding.isText() ? 0 : -1)) {
    header.reject("byte skip", "give 0 or more, or -1 for binary data that ends the file");
  }

  ArraySource source;
  if (decoding.byteSkip < 0) source.offset.reset();
  if (decoding.byteSkip > 0 && !decoding.isText()) source.offset = decoding.byteSkip;
  if (decoding.encoding == NrrdEncoding::Ascii) {
    // A decimal or thousands comma splits a number in two, which only the count reveals.
    source.surplus = Surplus::Refuse;
    source.textValueSize = sizeOf(layout.type);
    source.remedy = "check the sizes, and write numbers like 1234.5";
  }

  if (!header.has(kDataFile)) {
    if (header.isUtf16() && !decoding.isText()) {
      throw InputError("was saved as UTF-16 text, which ruins binary data; get a fresh copy");
    }
    source.open = [&header, &job, decoding](std::uint64_t) {
      return decoding.decode(header.openAttachedData(job));
    };
    return source;
  }
  const DataFiles files = dataFiles(header);
  decoding.sampleBytes /= files.count;
  source.parts = files.count;
  source.name = files.name;
  source.open = [&job, decoding, name = files.name](std::uint64_t part) {
    return decoding.decode(
        decoding.open(locateDataFile(job.path.parent_path(), name(part)), job.progress));
  };
  return source;
}

}  // namespace isoscope::io
