#include "io/compressed_stream.hpp"

#include <bzlib.h>
#include <fmt/core.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace isoscope::io {
namespace {

// What one call of a decompressor did.
struct Step {
  std::size_t consumed = 0;
  std::size_t produced = 0;
  bool finished = false;
  bool damaged = false;
};

// ISA-L streams like zlib, at two to three times its speed.
class Inflater {
 public:
  static constexpr std::uint64_t kHighestRatio = 1032;  // 258 bytes from two bits

 protected:
  explicit Inflater(std::uint32_t wrapper) {
    isal_inflate_init(&state_);
    state_.crc_flag = wrapper;
  }

  template <class Call>
  Step run(std::string_view in, std::span<char> out, Call call) {
    state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(in.data()));
    state_.avail_in = static_cast<std::uint32_t>(in.size());
    state_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    state_.avail_out = static_cast<std::uint32_t>(out.size());
    const int status = call(&state_);
    return {in.size() - state_.avail_in, out.size() - state_.avail_out,
            state_.block_state == ISAL_BLOCK_FINISH,
            status != ISAL_DECOMP_OK && status != ISAL_END_INPUT};
  }

 private:
  inflate_state state_{};
};

class GzipMember : public Inflater {
 public:
  static constexpr std::string_view kName = "gzip";
  static constexpr bool kRepeats = true;
  static bool starts(ByteStream& stream) { return startsWithGzip(stream); }

  // isal_inflate forgets a header that is split between two calls, so it is read apart.
  GzipMember() : Inflater(ISAL_GZIP_NO_HDR_VER) { isal_gzip_header_init(&header_); }

  Step decode(std::string_view in, std::span<char> out) {
    return run(in, out, [&](inflate_state* state) {
      const int status = inHeader_ ? isal_read_gzip_header(state, &header_) : isal_inflate(state);
      if (status == ISAL_DECOMP_OK) inHeader_ = false;
      return status;
    });
  }

 private:
  isal_gzip_header header_{};
  bool inHeader_ = true;
};

class ZlibMember : public Inflater {
 public:
  static constexpr std::string_view kName = "zlib";
  static constexpr bool kRepeats = false;
  static bool starts(ByteStream& stream) { return startsWithZlib(stream); }

  ZlibMember() : Inflater(ISAL_ZLIB) {}

  Step decode(std::string_view in, std::span<char> out) { return run(in, out, isal_inflate); }
};

class Bzip2Member {
 public:
  static constexpr std::string_view kName = "bzip2";
  static constexpr bool kRepeats = true;
  static constexpr std::uint64_t kHighestRatio = 2'400'000;  // 46 MB from a block of 20 bytes
  static bool starts(ByteStream& stream) { return startsWithBzip2(stream); }

  Bzip2Member() {
    if (BZ2_bzDecompressInit(&state_, 0, 0) != BZ_OK) {
      throw LimitError("not enough memory to decompress bzip2");
    }
  }
  Bzip2Member(const Bzip2Member&) = delete;
  Bzip2Member& operator=(const Bzip2Member&) = delete;
  ~Bzip2Member() { BZ2_bzDecompressEnd(&state_); }

  Step decode(std::string_view in, std::span<char> out) {
    state_.next_in = const_cast<char*>(in.data());
    state_.avail_in = static_cast<unsigned>(in.size());
    state_.next_out = out.data();
    state_.avail_out = static_cast<unsigned>(out.size());
    const int status = BZ2_bzDecompress(&state_);
    return {in.size() - state_.avail_in, out.size() - state_.avail_out, status == BZ_STREAM_END,
            status < 0};
  }

 private:
  bz_stream state_{};
};

template <class Member>
class CompressedStream final : public ByteStream {
 public:
  explicit CompressedStream(Stream source)
      : ByteStream(source->progress()),
        source_(std::move(source)),
        extent_(source_->remaining().expandedBy(Member::kHighestRatio)) {
    if (!Member::starts(*source_)) {
      throw InputError(
          fmt::format("the data is not {} as stated; check the header's encoding", Member::kName));
    }
    member_ = std::make_unique<Member>();
  }

 protected:
  Extent extent() const override { return extent_; }

  std::size_t produce(std::span<char> out) override {
    constexpr std::size_t kLargestStep = 1 << 30;  // the libraries count in 32 bits
    out = out.first(std::min(out.size(), kLargestStep));
    while (member_ || (Member::kRepeats && Member::starts(*source_))) {
      if (!member_) member_ = std::make_unique<Member>();
      const std::string_view in = source_->peek(1);
      const Step step = member_->decode(in, out);
      if (step.damaged) fail("damaged");
      source_->skip(step.consumed);
      if (step.finished) member_.reset();
      if (step.produced > 0) return step.produced;
      if (!step.finished && step.consumed == 0) fail(in.empty() ? "cut short" : "damaged");
    }
    return 0;
  }

 private:
  [[noreturn]] static void fail(std::string_view fault) {
    throw InputError(
        fmt::format("the {} data is {}; copy or download the file again", Member::kName, fault));
  }

  Stream source_;
  Extent extent_;
  std::unique_ptr<Member> member_;
};

}  // namespace

bool startsWithGzip(ByteStream& stream) { return stream.peek(3).starts_with("\x1F\x8B\x08"); }

bool startsWithZlib(ByteStream& stream) {
  const std::string_view head = stream.peek(2);
  if (head.size() < 2) return false;
  // Deflate, with a window of at most 32 KiB and no dictionary; the two bytes check each other.
  const int word = static_cast<unsigned char>(head[0]) << 8 | static_cast<unsigned char>(head[1]);
  return (word & 0x8F20) == 0x0800 && word % 31 == 0;
}

bool startsWithBzip2(ByteStream& stream) {
  const std::string_view head = stream.peek(10);  // "BZh", the level, then a block or the end
  return head.size() >= 10 && head.starts_with("BZh") &&
         (head.substr(4, 6) == "1AY&SY" || head.substr(4, 6) == "\x17rE8P\x90");
}

Stream decodeGzip(Stream source) {
  return std::make_unique<CompressedStream<GzipMember>>(std::move(source));
}

Stream decodeZlib(Stream source) {
  return std::make_unique<CompressedStream<ZlibMember>>(std::move(source));
}

Stream decodeBzip2(Stream source) {
  return std::make_unique<CompressedStream<Bzip2Member>>(std::move(source));
}

}  // namespace isoscope::io
