#include "io/block_stream.hpp"

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>
#include <lz4.h>

#include <algorithm>
#include <utility>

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
  if (size > LZ4_MAX_INPUT_SIZE) rejectBlock("LZ4");
  const auto packed = std::make_shared<HostArray<char>>(readPacked(*source, size, "LZ4"));
  if (size > packed->size() * kHighestRatio) rejectBlock("LZ4");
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
