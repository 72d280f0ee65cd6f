#include "io/images/tiff_handle.hpp"

#include <cstdio>
#include <unordered_set>

#include "core/error.hpp"
#include "io/images/deflate_block.hpp"
#include "io/images/image_file.hpp"

namespace isoscope::io {

bool startsLikeTiff(std::string_view head) {
  using namespace std::string_view_literals;
  return head.starts_with("II*\0"sv) || head.starts_with("MM\0*"sv) ||
         head.starts_with("II+\0\x08\0\0\0"sv) || head.starts_with("MM\0+\0\x08\0\0"sv);
}

std::vector<std::uint64_t> findTiffDirectories(const SeekableFile& file, const Progress& progress) {
  bool bigEndian = false;
  const auto numberAt = [&](std::uint64_t offset, std::size_t size) {
    unsigned char bytes[8];
    if (file.read(offset, bytes, size) != size) {
      throw InputError(damagedImage("its list of pages runs past its end"));
    }
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < size; ++i)
      number = number << 8 | bytes[bigEndian ? i : size - 1 - i];
    return number;
  };
  bigEndian = numberAt(0, 1) == 'M';
  const bool bigTiff = numberAt(2, 2) == TIFF_VERSION_BIG;
  const std::size_t offsetSize = bigTiff ? 8 : 4;
  const std::size_t countSize = bigTiff ? 8 : 2;
  const std::size_t entrySize = bigTiff ? 20 : 12;

  std::vector<std::uint64_t> directories;
  std::unordered_set<std::uint64_t> seen;
  for (std::uint64_t at = numberAt(offsetSize, offsetSize); at != 0;) {
    progress.throwIfCancelled();
    if (!seen.insert(at).second) throw InputError(damagedImage("its list of pages is a loop"));
    directories.push_back(at);
    const std::uint64_t entries = numberAt(at, countSize);
    if (entries == 0 || entries > file.size()) {
      throw InputError(damagedImage("a page has an impossible number of tags"));
    }
    at = numberAt(at + countSize + entries * entrySize, offsetSize);
  }
  if (directories.empty()) throw InputError(damagedImage("it has no pages"));
  return directories;
}

TiffHandle::TiffHandle(const SeekableFile& file) : file_(file) {
  constexpr std::uint64_t kRoomForCodecs = 256 << 20;
  TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
  if (options == nullptr) throw LimitError("not enough memory to read TIFF");
  TIFFOpenOptionsSetErrorHandlerExtR(options, noteError, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options, noteWarning, this);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options,
                                      static_cast<tmsize_t>(kRoomForCodecs + 4 * file.size()));
  // h: only the header. m: no mapping. c: strips as they are stored.
  tiff_ = TIFFClientOpenExt(
      "TIFF", "rhmc", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; }, seek,
      [](thandle_t) { return 0; },
      [](thandle_t self) -> toff_t { return static_cast<TiffHandle*>(self)->file_.size(); },
      nullptr, nullptr, options);
  TIFFOpenOptionsFree(options);
  if (tiff_ == nullptr) fail();
}

TiffHandle::~TiffHandle() { TIFFClose(tiff_); }

void TiffHandle::readDirectory(std::uint64_t offset) {
  shift_ = 0;
  error_[0] = 0;
  if (TIFFSetSubDirectory(tiff_, offset) == 0) fail();
  error_[0] = 0;  // about tags that it did without
}

void TiffHandle::readBlock(std::uint32_t block, std::size_t rowSize, std::span<std::byte> out,
                           const Progress& progress) const {
  const int compression = shortTag(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  if ((compression == COMPRESSION_DEFLATE || compression == COMPRESSION_ADOBE_DEFLATE) &&
      shortTag(TIFFTAG_FILLORDER, FILLORDER_MSB2LSB) == FILLORDER_MSB2LSB) {
    const bool planar = shortTag(TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE;
    const DeflateBlock deflated{
        .offset = TIFFGetStrileOffset(tiff_, block),
        .storedSize = TIFFGetStrileByteCount(tiff_, block),
        .rowSize = rowSize,
        .bits = shortTag(TIFFTAG_BITSPERSAMPLE, 1),
        .stride = static_cast<std::size_t>(planar ? 1 : shortTag(TIFFTAG_SAMPLESPERPIXEL, 1)),
        .predictor = shortTag(TIFFTAG_PREDICTOR, PREDICTOR_NONE),
        .swapped = TIFFIsByteSwapped(tiff_) != 0};
    if (deflated.isDecodable()) {
      deflated.decode(file_, out, progress);
      return;
    }
  }
  const auto decode = TIFFIsTiled(tiff_) != 0 ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  checkDecoding(decode(tiff_, block, out.data(), std::ssize(out)) == std::ssize(out));
}

void TiffHandle::checkDecoding(bool succeeded) const {
  if (!succeeded || error_[0] != 0) fail();
}

void TiffHandle::fail() const {
  throw InputError(damagedImage(error_[0] != 0 ? error_ : "a page cannot be decoded"));
}

tmsize_t TiffHandle::read(thandle_t self, void* out, tmsize_t count) {
  auto& handle = *static_cast<TiffHandle*>(self);
  const std::size_t done = handle.file_.read(handle.offset_ + handle.shift_, out, count);
  handle.offset_ += done;
  return static_cast<tmsize_t>(done);
}

toff_t TiffHandle::seek(thandle_t self, toff_t offset, int whence) {
  auto& handle = *static_cast<TiffHandle*>(self);
  if (whence == SEEK_CUR) offset += handle.offset_;
  if (whence == SEEK_END) offset += handle.file_.size();
  return handle.offset_ = offset;
}

int TiffHandle::noteError(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                          va_list values) {
  auto& error = static_cast<TiffHandle*>(self)->error_;
  if (error[0] == 0) std::vsnprintf(error, sizeof error, format, values);
  return 1;
}

int TiffHandle::noteWarning(TIFF* tiff, void* self, const char* module, const char* format,
                            va_list values) {
  // These codecs only warn of damage.
  const std::string_view source = module != nullptr ? module : "";
  const bool damage = source == "JPEGLib" || source == "PackBitsDecode" ||
                      source.starts_with("Fax") ||
                      std::string_view{format}.starts_with("Improper JPEG strip");
  return damage ? noteError(tiff, self, module, format, values) : 1;
}

}  // namespace isoscope::io
