#include "io/dicom/samples.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>

#include "core/error.hpp"
#include "io/dicom/decoder.hpp"
#include "io/dicom/in_parallel.hpp"
#include "io/dicom/pixel_stream.hpp"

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

template <class T>
std::span<T> viewAs(std::span<char> bytes) {
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
}

// The other bits may hold an overlay, or nothing where the sign belongs.
template <class T>
void keepStoredBits(std::span<T> samples, const PixelFormat& format) {
  const int unused = format.bitsAllocated - format.bitsStored;
  const int above = unused - format.lowBit;
  if (unused == 0) return;
  for (T& sample : samples) sample = static_cast<T>(static_cast<T>(sample << above) >> unused);
}

// By the weights of Rec. 709. DICOM's YBR is that of Rec. 601, so its Y is not the answer.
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
    out[pixel] = static_cast<T>(std::rint(glm::dot(rgb, {0.2126, 0.7152, 0.0722})));
  }
}

// Serves one thread, which asks for the slices of a file in the order that they are stored.
class SliceReader {
 public:
  explicit SliceReader(const Progress& progress) : progress_(progress) {}

  /// One sample a pixel, of the format's type.
  void read(const FileSlice& entry, std::span<char> out) {
    const PixelFormat& format = entry.file->format;
    std::span<char> stored = out;
    if (format.colour != Colour::Grey) {
      colours_.reset(format.frameBytes(), "a slice");
      stored = colours_;
    }
    if (format.codec == Codec::None) {
      readRanges(entry, stored.data());
    } else {
      std::uint64_t size = 0;
      for (const ByteRange& range : entry.slice->ranges) size += range.size;
      compressed_.reset(size, "a compressed slice");
      readRanges(entry, compressed_.data());
      if (!decoder_) decoder_ = std::make_unique<Decoder>(findDecoder(), progress_);
      decoder_->decode(format, compressed_, stored);
    }
    visitSampleType(sampleTypeFor(format), [&]<class T>(T) {
      for (std::size_t at = 0; format.bigEndian && at < stored.size(); at += sizeof(T)) {
        std::ranges::reverse(stored.subspan(at, sizeof(T)));
      }
      if constexpr (std::is_integral_v<T>) keepStoredBits(viewAs<T>(stored), format);
      if constexpr (std::is_unsigned_v<T>) {
        if (format.colour != Colour::Grey) {
          takeLuminance<T>(viewAs<T>(stored), format, viewAs<T>(out));
        }
      }
    });
  }

 private:
  void readRanges(const FileSlice& entry, char* out) {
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

  const Progress& progress_;
  const ImageFile* file_ = nullptr;
  Stream stream_;
  std::unique_ptr<Decoder> decoder_;
  HostArray<char> compressed_;
  HostArray<char> colours_;
};

// Adds slices, in real units, to the planes of a float volume that lie between their neighbours.
// A plane has two terms at most, so the order in which they arrive does not change it.
class Blender {
 public:
  Blender(const Stack& stack, Volume& volume)
      : stack_(stack), volume_(volume), started_(stack.grid.dims.z) {}

  void add(std::size_t index, std::span<char> samples) {
    const auto last = stack_.slices.size() - 1;
    const double before = placeOf(index == 0 ? 0 : index - 1);
    const double here = placeOf(index);
    const double after = placeOf(std::min(index + 1, last));
    for (auto plane = static_cast<int>(std::ceil(before)); plane <= after; ++plane) {
      const double reach = (plane < here ? before : after) - here;
      const double weight = plane == here ? 1 : 1 - (plane - here) / reach;
      if (weight > 0) addToPlane(stack_.slices[index], samples, plane, weight);
    }
  }

 private:
  double placeOf(std::size_t index) const {
    if (stack_.places.empty()) return static_cast<double>(index);
    // A slice that is on a plane but for rounding is copied exactly.
    const double place = stack_.places[index];
    return std::abs(place - std::round(place)) < 1e-6 ? std::round(place) : place;
  }

  void addToPlane(const FileSlice& entry, std::span<char> samples, int plane, double weight) {
    const std::size_t count = entry.file->format.pixelCount();
    float* const out = volume_.samples<float>().data() + plane * count;
    const ValueScale scale{entry.slice->scale.slope * weight,
                           entry.slice->scale.intercept * weight};
    const std::scoped_lock lock{mutexes_[plane % mutexes_.size()]};
    if (std::exchange(started_[plane], 1) == 0) std::fill_n(out, count, 0.0F);
    visitSampleType(sampleTypeFor(entry.file->format), [&]<class T>(T) {
      const T* const in = viewAs<T>(samples).data();
      for (std::size_t at = 0; at < count; ++at)
        out[at] += static_cast<float>(scale.toReal(in[at]));
    });
  }

  const Stack& stack_;
  Volume& volume_;
  std::vector<int> started_;
  std::array<std::mutex, 16> mutexes_;
};

std::size_t threadsFor(const Stack& stack, std::size_t volumeBytes) {
  const ImageFile& file = *stack.slices.front().file;
  if (file.format.codec == Codec::None && file.sequential && &file == stack.slices.back().file) {
    return 1;
  }
  // A decoder holds its frame several times over, once as 32-bit integers.
  const std::size_t each = file.format.codec == Codec::None
                               ? file.format.frameBytes()
                               : (4 << 20) + 10 * file.format.frameBytes();
  return std::clamp<std::size_t>(((64 << 20) + volumeBytes / 6) / each, 1, 8);
}

}  // namespace

Volume readSamples(VolumeInfo info, const Stack& stack, Progress& progress,
                   const std::function<std::string(const ImageFile&, std::string_view)>& blame) {
  info.grid = stack.grid;
  info.type = sampleTypeFor(stack.slices[0].file->format);
  info.scale = stack.slices[0].slice->scale;
  const bool blended =
      !stack.places.empty() || std::ranges::any_of(stack.slices, [&](const FileSlice& entry) {
        return sampleTypeFor(entry.file->format) != info.type ||
               entry.slice->scale.slope != info.scale.slope ||
               entry.slice->scale.intercept != info.scale.intercept;
      });
  if (blended) {
    info.type = SampleType::Float32;
    info.scale = {};
  }
  Volume volume = Volume::allocate(info);
  Blender blender{stack, volume};

  std::vector<std::size_t> order(stack.slices.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t at) {
    return std::pair{stack.slices[at].file, stack.slices[at].slice};
  });
  inParallel(order.size(), threadsFor(stack, info.byteCount()), progress, [&] {
    return [&, reader = SliceReader{progress},
            spare = HostArray<char>{}](std::size_t task) mutable {
      const std::size_t index = order[task];
      const FileSlice& entry = stack.slices[index];
      const std::size_t size =
          entry.file->format.pixelCount() * (entry.file->format.bitsAllocated / 8);
      if (blended) spare.reset(size, "a slice");
      const std::span out = blended ? spare : volume.samples<char>().subspan(index * size, size);
      try {
        reader.read(entry, out);
      } catch (const InputError& error) {
        throw InputError(blame(*entry.file, error.what()));
      }
      if (blended) blender.add(index, out);
    };
  });
  return volume;
}

}  // namespace isoscope::io::dicom
