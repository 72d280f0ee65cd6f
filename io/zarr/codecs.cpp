#include "io/zarr/codecs.hpp"

#include <blosc.h>
#include <fmt/core.h>
#include <isa-l/crc.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

#include <algorithm>
#include <ranges>

#include "core/error.hpp"
#include "io/block_stream.hpp"
#include "io/compressed_stream.hpp"

namespace isoscope::io::zarr {
namespace {

constexpr std::pair<std::string_view, Codec> kCodecs[] = {
    {"blosc", Codec::Blosc}, {"zstd", Codec::Zstd}, {"gzip", Codec::Gzip},    {"zlib", Codec::Zlib},
    {"bz2", Codec::Bzip2},   {"lz4", Codec::Lz4},   {"crc32c", Codec::Crc32c}};

std::uint32_t littleEndianWord(std::string_view bytes) {
  std::uint32_t word = 0;
  for (int i = 3; i >= 0; --i) word = word << 8 | static_cast<unsigned char>(bytes[i]);
  return word;
}

class ZstdStream final : public ByteStream {
 public:
  explicit ZstdStream(Stream source) : ByteStream(source->progress()), source_(std::move(source)) {
    if (!state_) throw LimitError("not enough memory to decompress zstd");
  }

 protected:
  Extent extent() const override { return {kAll, false}; }

  std::size_t produce(std::span<char> out) override {
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    while (output.pos < output.size) {
      const std::string_view packed = source_->peek(1);
      if (packed.empty() && betweenFrames_) break;
      ZSTD_inBuffer input{packed.data(), packed.size(), 0};
      const std::size_t before = output.pos;
      const std::size_t status = ZSTD_decompressStream(state_.get(), &output, &input);
      if (ZSTD_isError(status) != 0 || (input.pos == 0 && output.pos == before && status != 0)) {
        rejectBlock("zstd");
      }
      source_->skip(input.pos);
      betweenFrames_ = status == 0;
    }
    return output.pos;
  }

 private:
  Stream source_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> state_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool betweenFrames_ = false;
};

// All but the last four bytes, which are their checksum.
class Crc32cStream final : public ByteStream {
 public:
  explicit Crc32cStream(Stream source)
      : ByteStream(source->progress()),
        source_(std::move(source)),
        extent_(source_->remaining().expandedBy(1)) {}

 protected:
  Extent extent() const override { return extent_; }

  std::size_t produce(std::span<char> out) override {
    const std::string_view ahead = source_->peek(5);
    if (ahead.size() < 4 || (ahead.size() == 4 && littleEndianWord(ahead) != ~sum_)) {
      throw InputError("the crc32c checksum is wrong; copy or download it again");
    }
    const std::size_t count = ahead.copy(out.data(), std::min(out.size(), ahead.size() - 4));
    sum_ = crc32_iscsi(reinterpret_cast<unsigned char*>(out.data()), static_cast<int>(count), sum_);
    return source_->skip(count);
  }

 private:
  Stream source_;
  Extent extent_;
  std::uint32_t sum_ = 0xFFFFFFFF;
};

// Gives back the pages that held only what comes before `offset`, so that a chunk as large as the
// volume shrinks as that fills. The header is followed by the start of each block, in any order.
void releaseBloscBefore(HostArray<char>& packed, std::uint64_t offset, bool stored) {
  std::size_t size = 0;
  std::size_t packedSize = 0;
  std::size_t blockSize = 0;
  blosc_cbuffer_sizes(packed.data(), &size, &packedSize, &blockSize);
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (blockSize < page) return;
  const std::size_t tableEnd = BLOSC_MIN_HEADER_LENGTH + 4 * ((size - 1) / blockSize + 1);
  if (tableEnd > packed.size()) return;
  std::size_t end = std::min(packed.size(), stored ? offset - offset % blockSize : packed.size());
  for (auto at = BLOSC_MIN_HEADER_LENGTH + offset / blockSize * 4; !stored && at < tableEnd;
       at += 4) {
    end = std::min<std::size_t>(end, littleEndianWord({&packed[at], 4}));
  }
  const std::size_t start =
      tableEnd + page - reinterpret_cast<std::uintptr_t>(packed.data() + tableEnd) % page;
  if (start < end) madvise(&packed[start], (end - start) / page * page, MADV_DONTNEED);
}

Stream decodeBlosc(ByteStream& source, std::uint64_t largest) {
  const auto packed = std::make_shared<HostArray<char>>(readPacked(source, largest, "Blosc"));
  std::size_t size = 0;
  if (blosc_cbuffer_validate(packed->data(), packed->size(), &size) != 0 || size > largest) {
    rejectBlock("Blosc");
  }
  std::size_t itemSize = 0;
  int flags = 0;
  blosc_cbuffer_metainfo(packed->data(), &itemSize, &flags);
  if (itemSize == 0) rejectBlock("Blosc");

  const auto unpack = [=](std::uint64_t offset, std::span<char> out) {
    if (offset > 0) releaseBloscBefore(*packed, offset, (flags & BLOSC_MEMCPYED) != 0);
    const int count = out.size() == size
                          ? blosc_decompress_ctx(packed->data(), out.data(), size, 1)
                          : blosc_getitem(packed->data(), static_cast<int>(offset / itemSize),
                                          static_cast<int>(out.size() / itemSize), out.data());
    if (count != std::ssize(out)) rejectBlock("Blosc");
  };
  constexpr std::uint64_t kStep = 4 << 20;
  const std::uint64_t step = size % itemSize == 0 ? kStep - kStep % itemSize : size;
  return unpackInSteps(unpack, size, step, source.progress());
}

// numcodecs puts the size in front of the block.
Stream decodeSizedLz4(Stream source, std::uint64_t largest) {
  const std::string_view head = source->peek(4);
  if (head.size() < 4 || littleEndianWord(head) > largest) rejectBlock("LZ4");
  const std::uint32_t size = littleEndianWord(head);
  source->skip(4);
  return decodeLz4Block(std::move(source), size);
}

Stream undo(Codec codec, Stream source, std::uint64_t largest) {
  switch (codec) {
    case Codec::Blosc:
      return decodeBlosc(*source, largest);
    case Codec::Zstd:
      return std::make_unique<ZstdStream>(std::move(source));
    case Codec::Gzip:
      return decodeGzip(std::move(source));
    case Codec::Zlib:
      return decodeZlibBlock(std::move(source));
    case Codec::Bzip2:
      return decodeBzip2(std::move(source));
    case Codec::Lz4:
      return decodeSizedLz4(std::move(source), largest);
    case Codec::Crc32c:
      break;
  }
  return std::make_unique<Crc32cStream>(std::move(source));
}

}  // namespace

Codec codecNamed(std::string_view name) {
  constexpr std::string_view kPrefix = "numcodecs.";
  const std::string_view bare = name.starts_with(kPrefix) ? name.substr(kPrefix.size()) : name;
  for (const auto& [known, codec] : kCodecs) {
    if (bare == known) return codec;
  }
  throw InputError(fmt::format(
      "uses the codec {}, which is not read; save it with only Blosc, zstd, gzip, zlib or LZ4",
      excerpt(name)));
}

Stream decodeChunk(Stream stored, const std::vector<Codec>& codecs, std::uint64_t size) {
  // A codec that does not compress may add a little to what the next one holds.
  const std::uint64_t largest = size + size / 64 + 1024;
  for (const Codec codec : std::views::reverse(codecs)) {
    stored = undo(codec, std::move(stored), largest);
  }
  return stored;
}

}  // namespace isoscope::io::zarr
