#include "io/dicom/slice_reader.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>

#include "io/dicom/codestream.hpp"
#include "io/dicom/pixel_stream.hpp"
#include "io/sample_values.hpp"

namespace isoscope::io::dicom {
namespace {

static_assert(std::endian::native == std::endian::little);

SampleType sampleTypeFor(const PixelFormat& format) {
  using enum SampleType;
  if (format.floating) return format.bitsAllocated == 32 ? Float32 : Float64;
  if (format.bitsAllocated == 8) return format.isSigned ? Int8 : UInt8;
  if (format.bitsAllocated == 16) return format.isSigned ? Int16 : UInt16;
  return format.isSigned ? Int32 : UInt32;
}

// The other bits may hold an overlay, or nothing where the sign belongs.
template <class T>
void keepStoredBits(std::span<T> samples, const PixelFormat& format) {
  const int unused = format.bitsAllocated - format.bitsStored;
  const int above = unused - format.lowBit;
  if (unused == 0) return;
  for (T& sample : samples) sample = static_cast<T>(static_cast<T>(sample << above) >> unused);
}

// DICOM's YBR is that of Rec. 601, so its Y is not the luminance of Rec. 709.
template <class T>
void takeLuminance(std::span<const T> colours, const PixelFormat& format, std::span<T> out) {
  const double middle = std::ldexp(1, format.bitsStored - 1);
  for (std::size_t pixel = 0; pixel < out.size(); ++pixel) {
    const auto part = [&](std::size_t index) -> double {
      if (format.colour == Colour::Ybr422) {
        return colours[pixel / 2 * 4 + (index == 0 ? pixel % 2 : index + 1)];
      }
      return colours[format.planar ? index * out.size() + pixel : pixel * 3 + index];
    };
    glm::dvec3 rgb{part(0), part(1), part(2)};
    if (format.colour != Colour::Rgb) {
      const glm::dvec3 chroma = glm::dvec3{0, -0.344136, 1.772} * (rgb[1] - middle) +
                                glm::dvec3{1.402, -0.714136, 0} * (rgb[2] - middle);
      rgb = glm::clamp(rgb[0] + chroma, 0.0, 2 * middle - 1);
    }
    out[pixel] = static_cast<T>(std::rint(luminanceOf(rgb[0], rgb[1], rgb[2])));
  }
}

template <class T>
void applyPalette(std::span<const T> indices, const Palette& palette, std::span<char> out) {
  const auto lookUp = [&](T index) { return palette.lookUp(index); };
  if (palette.wide) {
    std::ranges::transform(indices, viewAs<std::uint16_t>(out).begin(), lookUp);
  } else {
    std::ranges::transform(indices, viewAs<std::uint8_t>(out).begin(), lookUp);
  }
}

}  // namespace

SampleType sliceTypeOf(const ImageFile& file) {
  if (!file.palette) return sampleTypeFor(file.format);
  return file.palette->wide ? SampleType::UInt16 : SampleType::UInt8;
}

void SliceReader::read(const FileSlice& entry, std::span<char> out) {
  const ImageFile& file = *entry.file;
  if (file.slicePixels() == file.format.pixelCount()) {
    readFrame(entry, out);
    return;
  }
  const std::size_t sampleSize = out.size() / file.slicePixels();
  if (file_ != &file) {
    mosaic_.reset(file.format.pixelCount() * sampleSize, "a mosaic");
    readFrame(entry, mosaic_);
  }
  const glm::ivec2 corner = entry.slice->corner;
  const std::size_t rowSize = file.sliceSize.x * sampleSize;
  for (std::size_t row = 0; row * rowSize < out.size(); ++row) {
    const std::size_t start = (corner.y + row) * file.format.columns + corner.x;
    std::copy_n(mosaic_.data() + start * sampleSize, rowSize, &out[row * rowSize]);
  }
}

void SliceReader::readFrame(const FileSlice& entry, std::span<char> out) {
  const ImageFile& file = *entry.file;
  PixelFormat format = file.format;
  std::span<char> stored = out;
  if (file.hasColour()) {
    colours_.reset(format.frameBytes(), "a slice");
    stored = colours_;
  }
  format.colour = readStored(entry, stored);
  overruledHeader_ = overruledHeader_ || format.colour != file.format.colour;
  visitSampleType(sampleTypeFor(format), [&]<class T>(T) {
    for (std::size_t at = 0; format.bigEndian && at < stored.size(); at += sizeof(T)) {
      std::ranges::reverse(stored.subspan(at, sizeof(T)));
    }
    if constexpr (std::is_integral_v<T>) {
      keepStoredBits(viewAs<T>(stored), format);
      if (file.palette) applyPalette<T>(viewAs<T>(stored), *file.palette, out);
    }
    if constexpr (std::is_unsigned_v<T>) {
      if (format.colour != Colour::Grey)
        takeLuminance<T>(viewAs<T>(stored), format, viewAs<T>(out));
    }
  });
}

Colour SliceReader::readStored(const FileSlice& entry, std::span<char> out) {
  const PixelFormat& format = entry.file->format;
  if (format.codec == Codec::None) {
    readRanges(entry, out.data());
    return format.colour;
  }
  std::uint64_t size = 0;
  for (const ByteRange& range : entry.slice->ranges) size += range.size;
  compressed_.reset(size, "a compressed slice");
  readRanges(entry, compressed_.data());
  if (!decoder_) decoder_ = std::make_unique<Decoder>(findDecoder(), progress_);
  decoder_->decode(format, compressed_, out);
  if (format.colour == Colour::Grey) return format.colour;
  return colourOfCodestream(format.codec, {compressed_.data(), size}).value_or(format.colour);
}

void SliceReader::readRanges(const FileSlice& entry, char* out) {
  for (const ByteRange& range : entry.slice->ranges) {
    if (file_ != entry.file) {
      stream_ = openPixelStream(entry.file->path, entry.file->deflatedFrom, progress_);
      file_ = entry.file;
    }
    stream_->skip(range.offset - stream_->position());
    if (stream_->read({out, range.size}) < range.size) throwDamaged("is cut short");
    out += range.size;
  }
}

}  // namespace isoscope::io::dicom
