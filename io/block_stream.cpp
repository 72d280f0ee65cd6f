#include "io/block_stream.hpp"

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>
#include <lz4.h>

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "core/error.hpp"

namespace isoscope::io {
namespace {

class FirstBytes final : public ByteStream {
 public:
  FirstBytes(ByteStream& source, std::uint64_t count, Stream owned = {})
      : ByteStream(source.progress()),
        source_(source),
        owned_(std::move(owned)),
        extent_{std::min(count, source.remaining().bytes), source.remaining().exact},
        left_(count) {}

 protected:
  Extent extent() const override { return extent_; }
  std::size_t produce(std::span<char> out) override {
    return passed(source_.read(out.first(std::min(out.size(), left_))));
  }
  std::uint64_t seekAhead(std::uint64_t count) override {
    return passed(source_.skip(std::min(count, left_)));
  }

 private:
  std::uint64_t passed(std::uint64_t count) {
    left_ -= count;
    return count;
  }

  ByteStream& source_;
  Stream owned_;
  Extent extent_;
  std::uint64_t left_;
};

class ZlibBlock final : public ByteStream {
 public:
  explicit ZlibBlock(Stream source)
      : ByteStream(source->progress()),
        source_(std::move(source)),
        extent_(source_->remaining().expandedBy(1032)) {
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_ZLIB;
  }

 protected:
  Extent extent() const override { return extent_; }

  std::size_t produce(std::span<char> out) override {
    out = out.first(std::min<std::size_t>(out.size(), 1 << 30));  // ISA-L counts in 32 bits
    while (state_.block_state != ISAL_BLOCK_FINISH) {
      const std::string_view in = source_->peek(8);
      state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(in.data()));
      state_.avail_in = static_cast<std::uint32_t>(in.size());
      state_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
      state_.avail_out = static_cast<std::uint32_t>(out.size());
      if (isal_inflate(&state_) != ISAL_DECOMP_OK) rejectBlock("zlib");
      const std::size_t consumed = source_->skip(in.size() - state_.avail_in);
      if (state_.avail_out < out.size()) return out.size() - state_.avail_out;
      if (consumed == 0 && state_.block_state != ISAL_BLOCK_FINISH) rejectBlock("zlib");
    }
    return 0;
  }

 private:
  Stream source_;
  Extent extent_;
  inflate_state state_;
};

// liblz4 decodes only whole blocks. A block is sequences of a token, literal bytes, and a match
// that repeats bytes from up to 64 KiB before. The last has no match.
class LongLz4Block final : public ByteStream {
 public:
  LongLz4Block(Stream source, std::uint64_t size)
      : ByteStream(source->progress()), source_(std::move(source)), size_(size), left_(size) {}

 protected:
  Extent extent() const override { return {size_, false}; }

  std::size_t produce(std::span<char> out) override {
    if (end_ > kReach + kStep / 2) {
      std::memmove(window_.data(), &window_[end_ - kReach], kReach);
      end_ = kReach;
    }
    const std::size_t start = end_;
    const std::size_t stop = start + std::min({out.size(), window_.size() - start, left_});
    while (end_ < stop) decodeSome(stop - end_);
    left_ -= stop - start;
    if (left_ == 0 && (literals_ > 0 || !matchIsNext_ || !input().empty())) rejectBlock("LZ4");
    std::memcpy(out.data(), window_.data() + start, stop - start);
    return stop - start;
  }

 private:
  static constexpr std::size_t kReach = 64 << 10;
  static constexpr std::size_t kStep = 1 << 20;

  std::string_view input() {
    if (input_.empty()) source_->skip((input_ = source_->peek(1)).size());
    return input_;
  }

  unsigned nextByte() {
    if (input().empty()) rejectBlock("LZ4");
    const auto byte = static_cast<unsigned char>(input_[0]);
    input_.remove_prefix(1);
    return byte;
  }

  std::uint64_t lengthFrom(unsigned nibble) {
    std::uint64_t length = nibble;
    for (unsigned more = nibble == 15 ? 255 : 0; more == 255; length += more) more = nextByte();
    return length;
  }

  void decodeSome(std::size_t room) {
    char* out = &window_[end_];
    if (literals_ > 0) {
      const std::size_t count = input().copy(out, std::min(room, literals_));
      if (count == 0) rejectBlock("LZ4");
      input_.remove_prefix(count);
      literals_ -= count;
      end_ += count;
    } else if (matched_ > 0) {
      const std::size_t count = std::min(room, matched_);
      // A match may overlap itself, and then what there is to copy doubles each time.
      for (std::size_t done = 0; done < count; done += done + distance_) {
        std::memcpy(out + done, out - distance_, std::min(done + distance_, count - done));
      }
      matched_ -= count;
      end_ += count;
    } else if (std::exchange(matchIsNext_, !matchIsNext_)) {
      distance_ = nextByte();
      distance_ |= nextByte() << 8;
      if (distance_ == 0 || distance_ > end_) rejectBlock("LZ4");
      matched_ = lengthFrom(token_ & 15) + 4;
    } else {
      token_ = nextByte();
      literals_ = lengthFrom(token_ >> 4);
    }
  }

  Stream source_;
  std::string_view input_;
  std::uint64_t size_;
  std::uint64_t left_;
  std::vector<char> window_ = std::vector<char>(kReach + kStep);
  std::size_t end_ = 0;
  // Of the current sequence. The counts are of what is yet to be copied.
  unsigned token_ = 0;
  std::uint64_t literals_ = 0;
  std::uint64_t matched_ = 0;
  std::size_t distance_ = 0;
  bool matchIsNext_ = false;
};

class SteppedStream final : public ByteStream {
 public:
  SteppedStream(Unpack unpack, std::uint64_t size, std::uint64_t step, const Progress& progress)
      : ByteStream(progress), unpack_(std::move(unpack)), size_(size), step_(step) {}

 protected:
  Extent extent() const override { return {size_, true}; }

  std::size_t produce(std::span<char> out) override {
    if (waiting_.empty()) {
      const std::size_t count = std::min(step_, size_ - offset_);
      if (count == 0) return 0;
      const std::uint64_t offset = std::exchange(offset_, offset_ + count);
      if (count <= out.size()) {
        unpack_(offset, out.first(count));
        return count;
      }
      room_.reset(count, "a block of samples");
      unpack_(offset, room_);
      waiting_ = {room_.data(), count};
    }
    const std::size_t count = waiting_.copy(out.data(), out.size());
    waiting_.remove_prefix(count);
    return count;
  }

 private:
  Unpack unpack_;
  std::uint64_t size_;
  std::uint64_t step_;
  std::uint64_t offset_ = 0;
  HostArray<char> room_;
  std::string_view waiting_;
};

}  // namespace

Stream firstBytes(Stream source, std::uint64_t count) {
  ByteStream& stream = *source;
  return std::make_unique<FirstBytes>(stream, count, std::move(source));
}

Stream firstBytes(ByteStream& source, std::uint64_t count) {
  return std::make_unique<FirstBytes>(source, count);
}

Stream decodeZlibBlock(Stream source) { return std::make_unique<ZlibBlock>(std::move(source)); }

Stream decodeLz4Block(Stream source, std::uint64_t size) {
  constexpr std::uint64_t kHighestRatio = 255;
  constexpr std::uint64_t kLargestWhole = 4 << 20;
  if (size > source->remaining().expandedBy(kHighestRatio).bytes) rejectBlock("LZ4");
  if (size > kLargestWhole) return std::make_unique<LongLz4Block>(std::move(source), size);
  const auto packed = std::make_shared<HostArray<char>>(readPacked(*source, size, "LZ4"));
  const auto unpack = [packed](std::uint64_t /*offset*/, std::span<char> out) {
    const auto wanted = static_cast<int>(out.size());
    const auto packedSize = static_cast<int>(packed->size());
    if (LZ4_decompress_safe(packed->data(), out.data(), packedSize, wanted) != wanted) {
      rejectBlock("LZ4");
    }
  };
  return unpackInSteps(unpack, size, size, source->progress());
}

HostArray<char> readPacked(ByteStream& source, std::uint64_t size, std::string_view method) {
  const std::uint64_t largest = size + size / 128 + 1024;  // for data that does not compress
  HostArray<char> packed{std::min(source.remaining().bytes, largest), "a compressed block"};
  packed.reset(source.read(packed), "a compressed block");
  if (!source.peek(1).empty()) rejectBlock(method);
  return packed;
}

Stream unpackInSteps(Unpack unpack, std::uint64_t size, std::uint64_t step,
                     const Progress& progress) {
  return std::make_unique<SteppedStream>(std::move(unpack), size, step, progress);
}

void rejectBlock(std::string_view method) {
  throw InputError(
      fmt::format("the {} data is damaged or cut short; copy or download it again", method));
}

}  // namespace isoscope::io
