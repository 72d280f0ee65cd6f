#include "io/images/tiff_codecs.hpp"

#include <isa-l/igzip_lib.h>
#include <tiff.h>
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/error.hpp"
#include "io/images/image_file.hpp"

namespace isoscope::io {
namespace {

using CodecBytes = std::span<std::uint8_t>;

[[noreturn]] void rejectCompressed() {
  throw InputError(damagedImage("a page's compressed data fails its check"));
}

// Moves as much as fits, and returns how much.
std::size_t moveBytes(CodecBytes& from, CodecBytes to) {
  const std::size_t count = std::min(from.size(), to.size());
  std::copy_n(from.data(), count, to.data());
  from = from.subspan(count);
  return count;
}

// Holds a piece of the stored bytes. As it stands, it is the codec of no compression.
class PlainCodec : public TiffCodec {
 public:
  PlainCodec(const StoredBlock& block, const Progress& progress)
      : block_(block), progress_(progress) {}

  std::size_t produce(CodecBytes out) override { return moveBytes(input(), out); }

 protected:
  static constexpr std::size_t kPiece = 64 << 10;

  // What is next, for the caller to shorten. Empty only at the end.
  CodecBytes& input() {
    if (input_.empty()) {
      progress_.throwIfCancelled();
      const std::size_t wanted = std::min<std::uint64_t>(kPiece, block_.size - consumed_);
      input_ = {piece_.get(), block_.file.read(block_.offset + consumed_, piece_.get(), wanted)};
      consumed_ += input_.size();
    }
    return input_;
  }

  // -1 at the end.
  int nextByte() {
    if (input().empty()) return -1;
    const int byte = input_[0];
    input_ = input_.subspan(1);
    return byte;
  }

 private:
  StoredBlock block_;
  const Progress& progress_;
  std::unique_ptr<std::uint8_t[]> piece_ = std::make_unique_for_overwrite<std::uint8_t[]>(kPiece);
  CodecBytes input_;
  std::uint64_t consumed_ = 0;
};

class CheckedCodec : public PlainCodec {
 public:
  using PlainCodec::PlainCodec;

  // A block may have rows beyond the image's last.
  void finish() final {
    std::uint8_t rest[4096];
    while (produce(rest) > 0) {
    }
  }
};

class DeflateCodec final : public CheckedCodec {
 public:
  DeflateCodec(const StoredBlock& block, const Progress& progress) : CheckedCodec(block, progress) {
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_ZLIB;
  }

  std::size_t produce(CodecBytes out) override {
    out = out.first(std::min<std::size_t>(out.size(), 1 << 30));  // ISA-L counts in 32 bits
    while (state_.block_state != ISAL_BLOCK_FINISH) {
      CodecBytes& in = input();
      state_.next_in = in.data();
      state_.avail_in = static_cast<std::uint32_t>(in.size());
      state_.next_out = out.data();
      state_.avail_out = static_cast<std::uint32_t>(out.size());
      if (isal_inflate(&state_) != ISAL_DECOMP_OK) rejectCompressed();
      const bool stuck = state_.avail_in == in.size() && state_.block_state != ISAL_BLOCK_FINISH;
      in = in.last(state_.avail_in);
      if (state_.avail_out < out.size()) return out.size() - state_.avail_out;
      if (stuck) rejectCompressed();
    }
    return 0;
  }

 private:
  inflate_state state_;
};

class ZstdCodec final : public CheckedCodec {
 public:
  ZstdCodec(const StoredBlock& block, const Progress& progress) : CheckedCodec(block, progress) {
    if (!state_) throw LimitError("not enough memory to decompress zstd");
  }

  std::size_t produce(CodecBytes out) override {
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    while (output.pos == 0 && !ended_) {
      CodecBytes& in = input();
      ZSTD_inBuffer packed{in.data(), in.size(), 0};
      const std::size_t status = ZSTD_decompressStream(state_.get(), &output, &packed);
      ended_ = status == 0;
      if (ZSTD_isError(status) != 0 || (packed.pos + output.pos == 0 && !ended_)) {
        rejectCompressed();
      }
      in = in.subspan(packed.pos);
    }
    return output.pos;
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> state_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool ended_ = false;
};

class PackBitsCodec final : public PlainCodec {
 public:
  using PlainCodec::PlainCodec;

  std::size_t produce(CodecBytes out) override {
    while (left_ == 0) {
      const int header = nextByte();
      if (header < 0) return 0;
      if (header == 128) continue;
      left_ = header < 128 ? header + 1 : 257 - header;
      repeated_ = header < 128 ? -1 : nextByte();
    }
    out = out.first(std::min(out.size(), left_));
    if (repeated_ >= 0) std::ranges::fill(out, repeated_);
    const std::size_t count = repeated_ >= 0 ? out.size() : moveBytes(input(), out);
    left_ -= count;
    return count;
  }

 private:
  std::size_t left_ = 0;
  int repeated_ = -1;
};

// Decodes from one clearing of the table to the next, which gives at most 13 MB. An entry is then
// the text of an earlier code and the byte after it.
class LzwCodec final : public PlainCodec {
 public:
  using PlainCodec::PlainCodec;

  std::size_t produce(CodecBytes out) override {
    while (waiting_.empty() && !ended_) decodeUntilCleared();
    return moveBytes(waiting_, out);
  }

 private:
  static constexpr unsigned kClear = 256;
  static constexpr unsigned kEnd = 257;
  static constexpr unsigned kFirstEntry = 258;
  // Some writers clear the table late.
  static constexpr unsigned kMostCodes = 5120;

  unsigned nextCode(int width) {
    for (; bitCount_ < width; bitCount_ += 8) {
      const int byte = nextByte();
      if (byte < 0) return kEnd;
      bits_ = bits_ << 8 | byte;
    }
    bitCount_ -= width;
    return bits_ >> bitCount_ & ((1U << width) - 1);
  }

  void decodeUntilCleared() {
    std::size_t size = 0;
    for (unsigned count = 0;; ++count) {
      const unsigned code = nextCode(std::min<int>(std::bit_width(kFirstEntry + count), 12));
      if (code == kClear) break;
      // An impossible code is an error only if more bytes are wanted.
      ended_ = code == kEnd || code >= kFirstEntry + count || count == kMostCodes;
      if (ended_) break;
      starts_[count] = size;
      if (text_.size() < size + kMostCodes + 1) text_.resize(size + kPiece);
      if (code < kClear) {
        text_[size++] = static_cast<std::uint8_t>(code);
        continue;
      }
      const std::size_t start = starts_[code - kFirstEntry];
      const std::size_t length = starts_[code - kFirstEntry + 1] - start;
      std::uint8_t* text = text_.data();
      // Most are short, and a fixed size takes no call.
      if (length <= 16) {
        std::uint8_t some[16];
        std::memcpy(some, text + start, sizeof some);
        std::memcpy(text + size, some, sizeof some);
      } else {
        std::memcpy(text + size, text + start, length);
      }
      text[size + length] = text[start + length];
      size += length + 1;
    }
    waiting_ = {text_.data(), size};
  }

  std::vector<std::uint8_t> text_;
  std::vector<std::size_t> starts_ = std::vector<std::size_t>(kMostCodes);
  CodecBytes waiting_;
  unsigned bits_ = 0;
  int bitCount_ = 0;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<TiffCodec> openTiffCodec(int compression, const StoredBlock& block,
                                         const Progress& progress) {
  switch (compression) {
    case COMPRESSION_NONE:
      return std::make_unique<PlainCodec>(block, progress);
    case COMPRESSION_PACKBITS:
      return std::make_unique<PackBitsCodec>(block, progress);
    case COMPRESSION_DEFLATE:
    case COMPRESSION_ADOBE_DEFLATE:
      return std::make_unique<DeflateCodec>(block, progress);
    case COMPRESSION_ZSTD:
      return std::make_unique<ZstdCodec>(block, progress);
    case COMPRESSION_LZW:
      // Before TIFF 5 the bits ran the other way, and so the first byte was 0.
      if (std::uint8_t first = 0; block.file.read(block.offset, &first, 1) == 1 && first != 0) {
        return std::make_unique<LzwCodec>(block, progress);
      }
      return nullptr;
    default:
      return nullptr;
  }
}

double bestRatioOf(int compression) {
  switch (compression) {
    case COMPRESSION_NONE:
      return 1;
    case COMPRESSION_PACKBITS:
      return 64;
    case COMPRESSION_DEFLATE:
    case COMPRESSION_ADOBE_DEFLATE:
      return 1032;
    case COMPRESSION_LZW:
      return 4096;
    case COMPRESSION_JPEG:
    case COMPRESSION_LZMA:
    case COMPRESSION_ZSTD:
      return 32768;
    default:
      return 1e6;
  }
}

}  // namespace isoscope::io
