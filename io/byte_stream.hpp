#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace isoscope {
class Progress;
}

namespace isoscope::io {

/// How many bytes there are, or, where only decoding would tell, how many there can be at most.
struct Extent {
  std::uint64_t bytes = 0;
  bool exact = false;

  /// The bound for a decoder that turns one byte into at most `factor`.
  Extent expandedBy(std::uint64_t factor) const;
};

/// Bytes read front to back: a file, or a decoder on top of another stream. Large reads bypass the
/// buffer. Reading throws InputError on damage, and Cancelled once the Progress is.
class ByteStream {
 public:
  static constexpr std::uint64_t kAll = std::numeric_limits<std::uint64_t>::max();

  explicit ByteStream(const Progress& progress) : progress_(progress) {}
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;
  virtual ~ByteStream() = default;

  /// These return how many bytes there were: fewer than asked only at the end.
  std::size_t read(std::span<char> out);
  std::uint64_t skip(std::uint64_t count);

  /// What lies ahead, without passing it: `count` bytes or more, unless the stream ends sooner.
  /// Valid until the next peek or read, or a skip beyond it.
  std::string_view peek(std::size_t count);
  /// The text before the next `terminator`, which is passed too; nothing at the end.
  std::optional<std::string> readLine(char terminator = '\n');

  std::uint64_t position() const { return produced_ - buffered().size(); }
  Extent remaining() const;
  const Progress& progress() const { return progress_; }

 protected:
  /// Of the whole stream.
  virtual Extent extent() const = 0;
  /// Fills a start of `out`, which has room for 8 bytes or more. Returns 0 only at the end.
  virtual std::size_t produce(std::span<char> out) = 0;
  /// Passes up to `count` bytes without producing them, if the stream can. Returns how many.
  virtual std::uint64_t seekAhead(std::uint64_t /*count*/) { return 0; }

 private:
  std::string_view buffered() const { return std::string_view{buffer_}.substr(next_); }
  std::size_t pull(std::span<char> out);

  const Progress& progress_;
  std::string buffer_;
  std::size_t next_ = 0;
  std::uint64_t produced_ = 0;
};

using Stream = std::unique_ptr<ByteStream>;

/// Text from a file, cut short and in quotes, for a message.
std::string excerpt(std::string_view text);

}  // namespace isoscope::io
