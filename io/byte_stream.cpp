#include "io/byte_stream.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "core/text.hpp"

namespace isoscope::io {
namespace {

constexpr std::size_t kBufferSize = 64 << 10;
constexpr std::size_t kLongestLine = 16 << 20;

}  // namespace

Extent Extent::expandedBy(std::uint64_t factor) const {
  return {bytes > ByteStream::kAll / factor ? ByteStream::kAll : bytes * factor, false};
}

std::size_t ByteStream::read(std::span<char> out) {
  std::size_t done = 0;
  while (done < out.size()) {
    const std::span<char> rest = out.subspan(done);
    std::size_t count = 0;
    if (buffered().empty() && rest.size() >= kBufferSize) {
      count = pull(rest);
    } else {
      count = peek(1).copy(rest.data(), rest.size());
      next_ += count;
    }
    if (count == 0) break;
    done += count;
  }
  return done;
}

std::uint64_t ByteStream::skip(std::uint64_t count) {
  std::uint64_t done = 0;
  while (done < count) {
    std::uint64_t step = buffered().empty() ? seekAhead(count - done) : 0;
    produced_ += step;
    if (step == 0) {
      step = std::min<std::uint64_t>(peek(1).size(), count - done);
      next_ += step;
    }
    if (step == 0) break;
    done += step;
  }
  return done;
}

std::string_view ByteStream::peek(std::size_t count) {
  while (buffered().size() < count) {
    const std::size_t kept = buffered().size();
    std::char_traits<char>::move(buffer_.data(), buffer_.data() + next_, kept);
    next_ = 0;
    buffer_.resize(kept + kBufferSize);
    buffer_.resize(kept + pull(std::span{buffer_}.subspan(kept)));
    if (buffer_.size() == kept) break;
  }
  return buffered();
}

std::optional<std::string> ByteStream::readLine(char terminator) {
  if (peek(1).empty()) return std::nullopt;
  std::string line;
  for (std::string_view ahead = peek(1); !ahead.empty(); ahead = peek(1)) {
    const std::size_t end = ahead.find(terminator);
    line += ahead.substr(0, end);
    if (end != std::string_view::npos) {
      next_ += end + 1;
      break;
    }
    next_ += ahead.size();
    if (line.size() > kLongestLine) {
      throw InputError("a line of text is longer than " + formatBytes(kLongestLine) +
                       "; the file is damaged, so get a fresh copy");
    }
  }
  return line;
}

Extent ByteStream::remaining() const {
  const Extent whole = extent();
  return {whole.bytes - std::min(whole.bytes, position()), whole.exact};
}

std::size_t ByteStream::pull(std::span<char> out) {
  progress_.throwIfCancelled();
  const std::size_t count = produce(out);
  produced_ += count;
  return count;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return '"' + printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "...\"" : "\"");
}

}  // namespace isoscope::io
