#include "io/vtk/vti_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/block_stream.hpp"

namespace isoscope::io::vtk {
namespace {

constexpr std::uint32_t kNoDigit = 0xFFFFFFFF;
constexpr auto kDigitValues = [] {
  std::array<std::uint32_t, 256> values{};
  values.fill(kNoDigit);
  for (int i = 0; i < 26; ++i) {
    values['A' + i] = i;
    values['a' + i] = 26 + i;
  }
  for (int i = 0; i < 10; ++i) values['0' + i] = 52 + i;
  values['+'] = 62;
  values['/'] = 63;
  return values;
}();

std::uint32_t digitValue(char letter) { return kDigitValues[static_cast<unsigned char>(letter)]; }

class Base64Stream final : public ByteStream {
 public:
  Base64Stream(Stream text, bool broken)
      : ByteStream(text->progress()), text_(std::move(text)), broken_(broken) {
    const Extent letters = text_->remaining();
    extent_ = {letters.bytes / 4 * 3 + 2, letters.exact && !broken};
  }

 protected:
  Extent extent() const override { return extent_; }

  std::size_t produce(std::span<char> out) override {
    std::size_t size = 0;
    while (size + 3 <= out.size() && !ended_) {
      const std::size_t count = decodeWholeGroups(out.subspan(size));
      size += count > 0 ? count : decodeOneGroup(&out[size]);
    }
    return size;
  }

  std::uint64_t seekAhead(std::uint64_t count) override {
    if (!extent_.exact || ended_) return 0;
    return text_->skip(std::min(count / 3, text_->remaining().bytes / 4) * 4) / 4 * 3;
  }

 private:
  static void store(std::uint32_t bits, char* out) {
    for (int i = 0; i < 3; ++i) out[i] = static_cast<char>(bits >> (16 - 8 * i));
  }

  std::size_t decodeWholeGroups(std::span<char> out) {
    const std::string_view text = text_->peek(4);
    const std::size_t most = std::min(text.size() / 4, out.size() / 3);
    std::size_t groups = 0;
    for (const char* in = text.data(); groups < most; ++groups, in += 4) {
      const std::uint32_t bits = digitValue(in[0]) << 18 | digitValue(in[1]) << 12 |
                                 digitValue(in[2]) << 6 | digitValue(in[3]);
      if (bits >> 24 != 0) break;
      store(bits, out.data() + 3 * groups);
    }
    text_->skip(4 * groups);
    return 3 * groups;
  }

  // An array's header may be encoded apart from its data, so the first padding is not the end.
  std::size_t decodeOneGroup(char* out) {
    std::uint32_t bits = 0;
    int digits = 0;
    int padding = 0;
    while (digits + padding < 4 && !ended_) {
      char letter = 0;
      ended_ = text_->read({&letter, 1}) == 0;
      if (digitValue(letter) != kNoDigit && padding == 0) {
        bits |= digitValue(letter) << (18 - 6 * digits++);
      } else if (letter == '=') {
        ++padding;
      } else if (!broken_ || !trim({&letter, 1}).empty()) {
        ended_ = true;
      }
    }
    if (padding > 0 && ++paddings_ == 2) ended_ = true;
    store(bits, out);
    return digits * 6 / 8;
  }

  Stream text_;
  bool broken_;
  Extent extent_;
  int paddings_ = 0;
  bool ended_ = false;
};

[[noreturn]] void rejectArray() {
  throw InputError("the data of an array is damaged or cut short; copy or download the file again");
}

std::uint64_t readWord(ByteStream& source, const BinaryFormat& format) {
  std::array<char, 8> room{};
  const std::span<char> bytes{room.data(), format.wordSize};
  if (source.read(bytes) < bytes.size()) rejectArray();
  if (format.byteOrder == ByteOrder::Little) std::ranges::reverse(bytes);
  std::uint64_t word = 0;
  for (const char byte : bytes) word = word << 8 | static_cast<unsigned char>(byte);
  return word;
}

void checkStatedSize(std::uint64_t stated, std::uint64_t size) {
  if (stated == size) return;
  throw InputError(fmt::format(
      "an array has {} bytes, but its extent and type call for {}; check those, header_type and "
      "byte_order",
      formatCount(stated), formatCount(size)));
}

// The header is the number of blocks, their size, that of the last if it is shorter, and the
// compressed size of each.
class BlockStream final : public ByteStream {
 public:
  BlockStream(Stream source, const BinaryFormat& format, std::uint64_t size)
      : ByteStream(source->progress()),
        source_(std::move(source)),
        zlib_(format.compressor == Compressor::Zlib),
        size_(size) {
    const std::uint64_t blocks = readWord(*source_, format);
    blockSize_ = readWord(*source_, format);
    const std::uint64_t last = readWord(*source_, format);
    std::uint64_t stated = 0;
    if (blockSize_ == 0 || last > blockSize_ ||
        __builtin_mul_overflow(blocks, blockSize_, &stated)) {
      rejectArray();
    }
    checkStatedSize(blocks == 0 || last == 0 ? stated : stated - (blockSize_ - last), size);

    constexpr std::uint64_t kHighestRatio = 1032;
    for (std::uint64_t block = 0; block < blocks; ++block) {
      const std::uint64_t packed = readWord(*source_, format);
      const std::uint64_t room = source_->remaining().bytes;
      if (packed > room || starts_.back() > room - packed) rejectArray();
      if (packed <= sizeOfBlock(block) / kHighestRatio) rejectArray();
      starts_.push_back(starts_.back() + packed);
    }
    firstBlock_ = source_->position();
  }

 protected:
  // Threads that shared a large block would each decode all of it.
  Extent extent() const override {
    return {size_, source_->remaining().exact && blockSize_ <= 1 << 20};
  }

  std::size_t produce(std::span<char> out) override {
    if (offset_ == size_) return 0;
    const std::uint64_t index = offset_ / blockSize_;
    const std::uint64_t done = offset_ % blockSize_;
    if (done == 0) openBlock(index);
    out = out.first(std::min(out.size(), sizeOfBlock(index) - done));
    if (block_->read(out) < out.size()) rejectArray();
    offset_ += out.size();
    if (done + out.size() == sizeOfBlock(index) && !block_->peek(1).empty()) rejectArray();
    return out.size();
  }

  // Only whole blocks are skipped, so that each one that was begun has its checksum verified.
  std::uint64_t seekAhead(std::uint64_t count) override {
    if (offset_ % blockSize_ != 0) return 0;
    count = count >= size_ - offset_ ? size_ - offset_ : count - count % blockSize_;
    offset_ += count;
    return count;
  }

 private:
  std::uint64_t sizeOfBlock(std::uint64_t index) const {
    return std::min(blockSize_, size_ - index * blockSize_);
  }

  void openBlock(std::uint64_t index) {
    block_.reset();
    source_->skip(firstBlock_ + starts_[index] - source_->position());
    Stream packed = firstBytes(*source_, starts_[index + 1] - starts_[index]);
    block_ = zlib_ ? decodeZlibBlock(std::move(packed))
                   : decodeLz4Block(std::move(packed), sizeOfBlock(index));
  }

  Stream source_;
  bool zlib_;
  std::uint64_t size_;
  std::uint64_t blockSize_ = 0;
  std::uint64_t firstBlock_ = 0;
  std::vector<std::uint64_t> starts_{0};
  std::uint64_t offset_ = 0;
  Stream block_;
};

}  // namespace

Stream decodeBase64(Stream text, bool broken) {
  return std::make_unique<Base64Stream>(std::move(text), broken);
}

Stream decodeArray(Stream source, const BinaryFormat& format, std::uint64_t size) {
  if (format.compressor != Compressor::None) {
    return std::make_unique<BlockStream>(std::move(source), format, size);
  }
  checkStatedSize(readWord(*source, format), size);
  return firstBytes(std::move(source), size);
}

}  // namespace isoscope::io::vtk
