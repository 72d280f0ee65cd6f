#include "io/dicom/samples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.hpp"
#include "io/dicom/slice_reader.hpp"
#include "io/in_parallel.hpp"

namespace isoscope::io::dicom {
namespace {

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
    const std::size_t count = entry.file->slicePixels();
    float* const out = volume_.samples<float>().data() + plane * count;
    const ValueScale scale{entry.slice->scale.slope * weight,
                           entry.slice->scale.intercept * weight};
    const std::scoped_lock lock{mutexes_[plane % mutexes_.size()]};
    if (std::exchange(started_[plane], 1) == 0) std::fill_n(out, count, 0.0F);
    visitSampleType(sliceTypeOf(*entry.file), [&]<class T>(T) {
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
  // Each thread would decode the same bytes.
  const bool repeats = file.slicePixels() < file.format.pixelCount() ||
                       (file.format.codec == Codec::None && file.sequential);
  if (repeats && &file == stack.slices.back().file) return 1;
  // A decoder holds its frame several times over, once as 32-bit integers.
  const std::size_t each = file.format.codec == Codec::None
                               ? file.format.frameBytes()
                               : (4 << 20) + 10 * file.format.frameBytes();
  return std::clamp<std::size_t>(((64 << 20) + volumeBytes / 6) / each, 1, 8);
}

}  // namespace

Volume readSamples(VolumeInfo info, const Stack& stack, const ReadJob& job,
                   const std::function<std::string(const ImageFile&, std::string_view)>& blame) {
  info.grid = stack.grid;
  info.type = sliceTypeOf(*stack.slices[0].file);
  info.scale = stack.slices[0].slice->scale;
  const bool blended =
      !stack.places.empty() || std::ranges::any_of(stack.slices, [&](const FileSlice& entry) {
        return sliceTypeOf(*entry.file) != info.type ||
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
  std::atomic<bool> overruledHeader = false;
  inParallel(order.size(), threadsFor(stack, info.byteCount()), job.progress, [&] {
    return [&, reader = SliceReader{job.progress},
            spare = HostArray<char>{}](std::size_t task) mutable {
      const std::size_t index = order[task];
      const FileSlice& entry = stack.slices[index];
      const std::size_t size = entry.file->slicePixels() * bytesPerSample(sliceTypeOf(*entry.file));
      if (blended) spare.reset(size, "a slice");
      const std::span out = blended ? spare : volume.samples<char>().subspan(index * size, size);
      try {
        reader.read(entry, out);
      } catch (const InputError& error) {
        throw InputError(blame(*entry.file, error.what()));
      }
      if (blended) blender.add(index, out);
      if (reader.overruledHeader()) overruledHeader = true;
    };
  });
  if (overruledHeader) {
    job.warn("the header and the JPEG data disagree on RGB or YCbCr; the JPEG data was followed");
  }
  return volume;
}

}  // namespace isoscope::io::dicom
