#include "io/text_stream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace isoscope::io {
namespace {

// 1A ends a text file under DOS.
bool isBlank(char letter) {
  return letter == ' ' || (letter >= '\t' && letter <= '\r') || letter == '\x1A';
}

class Decoder : public ByteStream {
 public:
  Decoder(Stream source, std::uint64_t highestRatio)
      : ByteStream(source->progress()),
        source_(std::move(source)),
        extent_(source_->remaining().expandedBy(highestRatio)) {}

 protected:
  Extent extent() const override { return extent_; }
  ByteStream& source() { return *source_; }

 private:
  Stream source_;
  Extent extent_;
};

class Utf16Decoder final : public Decoder {
 public:
  explicit Utf16Decoder(Stream text) : Decoder(std::move(text), 2) {
    bigEndian_ = source().peek(1).starts_with('\xFE');
    source().skip(2);
  }

 protected:
  std::size_t produce(std::span<char> out) override {
    std::size_t size = 0;
    while (size + 4 <= out.size() && source().peek(2).size() >= 2) {
      unsigned code = nextUnit();
      if (code >= 0xD800 && code < 0xDC00) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (nextUnit() & 0x3FF));
      }
      const int extra = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code > 0xFFFF ? 1 : 0);
      out[size++] = static_cast<char>(extra == 0 ? code : 0xFF80U >> extra | code >> 6 * extra);
      for (int i = extra - 1; i >= 0; --i) {
        out[size++] = static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
      }
    }
    return size;
  }

 private:
  unsigned nextUnit() {
    char unit[2]{};
    source().read(unit);
    if (bigEndian_) std::swap(unit[0], unit[1]);
    return static_cast<unsigned char>(unit[0]) | static_cast<unsigned char>(unit[1]) << 8;
  }

  bool bigEndian_ = false;
};

class HexDecoder final : public Decoder {
 public:
  explicit HexDecoder(Stream text) : Decoder(std::move(text), 1) {}

 protected:
  std::size_t produce(std::span<char> out) override {
    std::size_t size = 0;
    while (size == 0 && !source().peek(1).empty()) {
      const std::string_view text = source().peek(1).substr(0, out.size());
      for (const char& letter : text) {
        if (isBlank(letter)) continue;
        unsigned digit = 0;
        if (std::from_chars(&letter, &letter + 1, digit, 16).ec != std::errc{}) {
          throw InputError(excerpt({&letter, 1}) +
                           " in the data is not a hexadecimal digit; check the header's encoding");
        }
        if (halfDone_) out[size++] = static_cast<char>(highDigit_ << 4 | digit);
        highDigit_ = digit;
        halfDone_ = !halfDone_;
      }
      source().skip(text.size());
    }
    return size;
  }

 private:
  unsigned highDigit_ = 0;
  bool halfDone_ = false;
};

template <class T>
std::optional<T> parseAs(std::string_view word) {
  using Limits = std::numeric_limits<T>;
  T value{};
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, value);
  if (error == std::errc{} && stop == end) return value;

  // Other spellings: "+1", "3.0", "1D2", or a float too small to tell from 0.
  const std::optional<double> number = parseNumber(word);
  if (!number) return std::nullopt;
  const bool inRange = *number >= static_cast<double>(Limits::lowest()) &&
                       *number <= static_cast<double>(Limits::max());
  const bool fits = Limits::is_integer
                        ? inRange && *number == std::trunc(*number) && std::abs(*number) < 0x1p53
                        : inRange || !std::isfinite(*number);
  return fits ? std::optional{static_cast<T>(*number)} : std::nullopt;
}

bool isDecimalDigit(char letter) { return letter >= '0' && letter <= '9'; }

// The first of the numbers that may run together in `word`. Sets `length` to what it takes up.
std::string firstFortranNumber(std::string_view word, std::size_t& length) {
  const auto nextSign = [&](std::size_t at) {
    for (++at; at < word.size(); ++at) {
      const bool afterNumber = isDecimalDigit(word[at - 1]) || word[at - 1] == '.';
      if (afterNumber && (word[at] == '-' || word[at] == '+')) return at;
    }
    return word.size();
  };
  length = nextSign(0);
  std::string number{word.substr(0, length)};
  const std::string_view next = word.substr(length, nextSign(length) - length);
  if (next.size() == 4 && std::ranges::all_of(next.substr(1), isDecimalDigit) &&
      number.find('.') != std::string::npos && number.find_first_of("eEdD") == std::string::npos) {
    number.append("e").append(next);
    length += next.size();
  }
  return number;
}

class NumberDecoder final : public Decoder {
 public:
  NumberDecoder(Stream text, StoredType type, bool fortran)
      : Decoder(std::move(text), sizeOf(type)), type_(type), fortran_(fortran) {}

 protected:
  std::size_t produce(std::span<char> out) override {
    return visitStoredType(type_, [&]<class T>(T) {
      std::size_t size = 0;
      while (size + sizeof(T) <= out.size() && !source().peek(1).empty()) {
        size += parseBuffered<T>(out.subspan(size));
      }
      return size;
    });
  }

 private:
  static constexpr std::size_t kLongestWord = 1024;

  static bool separates(char letter) { return isBlank(letter) || letter == ','; }

  // Takes the numbers that are sure to be whole in the source's buffer. Returns the bytes written.
  template <class T>
  std::size_t parseBuffered(std::span<char> out) {
    const std::string_view text = source().peek(kLongestWord);
    const char* end = text.data() + text.size();
    const char* safeEnd = text.size() < kLongestWord ? end : end - (kLongestWord - 1);
    const char* at = text.data();
    std::size_t size = 0;
    while (at < safeEnd && size + sizeof(T) <= out.size()) {
      if (separates(*at)) {
        ++at;
        continue;
      }
      ++count_;
      T value{};
      const auto [stop, error] = std::from_chars(at, end, value);
      const bool plain = error == std::errc{} && stop != end && separates(*stop);
      at = plain ? stop : at + parseUnusual({at, end}, value);
      std::memcpy(&out[size], &value, sizeof(T));
      size += sizeof(T);
    }
    source().skip(at - text.data());
    return size;
  }

  // Returns the length of the number that starts `text`.
  template <class T>
  std::size_t parseUnusual(std::string_view text, T& value) const {
    text = text.substr(0, kLongestWord);
    std::size_t length = std::ranges::find_if(text, separates) - text.begin();
    const std::string_view word = text.substr(0, length);
    const std::optional<T> parsed =
        fortran_ ? parseAs<T>(firstFortranNumber(word, length)) : parseAs<T>(word);
    if (!parsed || length == kLongestWord) reject(word);
    value = *parsed;
    return length;
  }

  [[noreturn]] void reject(std::string_view word) const {
    throw InputError(fmt::format("value {} of the data, {}, is not a number {}",
                                 formatCount(count_), excerpt(word),
                                 fortran_ ? "that float32 holds; correct it"
                                          : "of the header's type; correct one of the two"));
  }

  StoredType type_;
  bool fortran_;
  std::uint64_t count_ = 0;
};

}  // namespace

bool startsWithUtf16(ByteStream& stream) {
  const std::string_view head = stream.peek(2);
  return head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
}

Stream decodeText(Stream source) {
  if (startsWithUtf16(*source)) return std::make_unique<Utf16Decoder>(std::move(source));
  if (source->peek(3).starts_with("\xEF\xBB\xBF")) source->skip(3);
  return source;
}

Stream decodeHex(Stream source) { return std::make_unique<HexDecoder>(std::move(source)); }

Stream decodeNumbers(Stream source, StoredType type) {
  return std::make_unique<NumberDecoder>(std::move(source), type, false);
}

Stream decodeFortranNumbers(Stream source) {
  return std::make_unique<NumberDecoder>(std::move(source), StoredType::Float32, true);
}

}  // namespace isoscope::io
