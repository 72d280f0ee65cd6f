// Writes a mesh to memory without reading that memory first.
#if defined(ISOSCOPE_STREAM_WRITER) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOSCOPE_STREAM_WRITER
#undef ISOSCOPE_STREAM_WRITER
#else
#define ISOSCOPE_STREAM_WRITER
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <array>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace isoscope::HWY_NAMESPACE {

/// Collects consecutive 4-byte values in a small buffer, and stores its whole cache lines
/// non-temporally. Other threads see those after hwy::FlushStream.
template <class T, std::size_t Room>
class StreamWriter {
  static constexpr std::size_t kLine = 64 / sizeof(T);
  static constexpr std::size_t kBurst = 16 * kLine;

 public:
  explicit StreamWriter(T* destination)
      : destination_(destination),
        begin_(reinterpret_cast<std::uintptr_t>(destination) / sizeof(T) % kLine),
        end_(begin_) {}

  /// Where the next values go. All `Room` places from here may be scribbled on.
  HWY_INLINE T* room() { return buffer_.data() + end_; }

  /// Takes the room up to `end` as output.
  HWY_INLINE void keepUpTo(const T* end) {
    end_ = end - buffer_.data();
    if (end_ >= kBurst) streamLines();
  }

  void finish() {
    if (end_ >= kLine) streamLines();
    copyUpTo(end_);
  }

 private:
  HWY_NOINLINE void streamLines() {
    if (begin_ != 0) copyUpTo(kLine);  // the line is shared with the output before
    const hwy::HWY_NAMESPACE::CappedTag<T, kLine> tag;
    const std::size_t whole = end_ / kLine * kLine;
    T* to = destination_;
    for (std::size_t line = begin_; line < whole; line += kLine, to += kLine) {
      for (std::size_t lane = 0; lane < kLine; lane += Lanes(tag)) {
        Stream(Load(tag, &buffer_[line + lane]), tag, to + lane);
      }
    }
    std::memmove(buffer_.data(), &buffer_[whole], kLine * sizeof(T));
    destination_ = to;
    begin_ = 0;
    end_ -= whole;
  }

  void copyUpTo(std::size_t end) {
    std::memcpy(destination_, &buffer_[begin_], (end - begin_) * sizeof(T));
    destination_ += end - begin_;
    begin_ = end;
  }

  // Values begin_ ... end_ are pending, and lie in their lines as they will at the destination.
  alignas(64) std::array<T, kBurst + Room + kLine> buffer_;
  T* destination_;
  std::size_t begin_;
  std::size_t end_;
};

}  // namespace isoscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
