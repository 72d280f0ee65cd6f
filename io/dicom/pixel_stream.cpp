#include "io/dicom/pixel_stream.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>

#include "io/dicom/data_set.hpp"
#include "io/input_file.hpp"

namespace isoscope::io::dicom {
namespace {

class InflatedStream final : public ByteStream {
 public:
  explicit InflatedStream(Stream source)
      : ByteStream(source->progress()), source_(std::move(source)) {
    isal_inflate_init(&state_);
  }

 protected:
  Extent extent() const override { return {kAll, false}; }

  std::size_t produce(std::span<char> out) override {
    const auto room = static_cast<std::uint32_t>(std::min<std::size_t>(out.size(), 1 << 30));
    state_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    state_.avail_out = room;
    while (state_.avail_out == room && state_.block_state != ISAL_BLOCK_FINISH) {
      const std::string_view in = source_->peek(1);
      state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(in.data()));
      state_.avail_in = static_cast<std::uint32_t>(in.size());
      const int status = isal_inflate(&state_);
      const bool moved = source_->skip(in.size() - state_.avail_in) > 0 ||
                         state_.avail_out < room || state_.block_state == ISAL_BLOCK_FINISH;
      if (status < 0 || !moved) throwDamaged("has deflated data that is damaged or cut short");
    }
    return room - state_.avail_out;
  }

 private:
  Stream source_;
  inflate_state state_{};
};

}  // namespace

Stream inflateRest(Stream source) { return std::make_unique<InflatedStream>(std::move(source)); }

Stream openPixelStream(const std::filesystem::path& path, std::optional<std::uint64_t> deflatedFrom,
                       const Progress& progress) {
  Stream stream = openDecompressed(path, progress);
  if (!deflatedFrom) return stream;
  stream->skip(*deflatedFrom);
  return inflateRest(std::move(stream));
}

}  // namespace isoscope::io::dicom
