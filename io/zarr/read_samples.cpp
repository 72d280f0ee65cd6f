#include "io/zarr/read_samples.hpp"
#include "io/sample_values.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <utility>

namespace isoscope::io::zarr {
namespace {

template <class T>
T valueAt(const Row& row, std::int64_t index) {
  T value;
  std::memcpy(&value, row.values + index * row.step, sizeof value);
  return value;
}

class SampleReader {
 public:
  SampleReader(VolumeInfo info, const ArrayMetadata& array, const Selection& selection,
               const ReadJob& job)
      : info_(std::move(info)), array_(array), selection_(selection), job_(job) {}

  Volume readUnchanged() {
    info_.type = static_cast<SampleType>(array_.type);
    return visitSampleType(info_.type, [&]<class T>(T) {
      return fill([](const Row& row, std::byte* samples) {
        T* out = reinterpret_cast<T*>(samples) + row.place;
        if (row.step == sizeof(T) && row.stride == 1) {
          std::memcpy(out, row.values, row.count * sizeof(T));
        } else {
          store<T, T>(row, samples, std::identity{});
        }
      });
    });
  }

  template <class Stored, class T, class Convert>
  Volume readConverted(Convert convert) {
    info_.type = sampleTypeOf<T>();
    return fill(
        [&](const Row& row, std::byte* samples) { store<Stored, T>(row, samples, convert); });
  }

  // Reading twice, first for the range, spares holding the wide samples.
  template <class Wide>
  Volume readNarrowed() {
    // Refuses early what cannot fit even as bytes.
    Volume::allocate({.grid = info_.grid, .type = SampleType::UInt8});
    job_.progress.begin("Finding the range");
    const SampleType type = narrowestType<Wide>();
    job_.progress.begin("Reading");
    return visitSampleType(type, [&]<class T>(T) {
      return readConverted<Wide, T>([](Wide value) { return static_cast<T>(value); });
    });
  }

 private:
  template <class Stored, class T, class Convert>
  static void store(Row row, std::byte* samples, Convert convert) {
    T* out = reinterpret_cast<T*>(samples) + row.place;
    for (std::int64_t i = 0; i < row.count; ++i) {
      out[i * row.stride] = convert(valueAt<Stored>(row, i));
    }
  }

  template <class Store>
  Volume fill(Store storeRow) {
    Volume volume = Volume::allocate(info_);
    const auto use = [&](const Row& row) { storeRow(row, volume.bytes.data()); };
    if (forEachRow(array_, selection_, job_.progress, use) == 0) {
      job_.warn("has no chunks for this frame and channel, so all samples have the fill value");
    }
    return volume;
  }

  template <class Wide>
  SampleType narrowestType() const {
    std::atomic<Wide> low = 0;
    std::atomic<Wide> high = 0;
    forEachRow(array_, selection_, job_.progress, [&](const Row& row) {
      Wide least = 0;
      Wide most = 0;
      for (std::int64_t i = 0; i < row.count; ++i) {
        least = std::min(least, valueAt<Wide>(row, i));
        most = std::max(most, valueAt<Wide>(row, i));
      }
      for (Wide seen = low; least < seen;) low.compare_exchange_weak(seen, least);
      for (Wide seen = high; most > seen;) high.compare_exchange_weak(seen, most);
    });
    const auto holdsRange = [&]<class T>(T) {
      if constexpr (std::is_integral_v<T>) {
        return std::in_range<T>(low.load()) && std::in_range<T>(high.load());
      } else {
        return false;
      }
    };
    for (const SampleType type : kSampleTypes) {
      if (visitSampleType(type, holdsRange)) return type;
    }
    constexpr std::int64_t kLargestExact = std::int64_t{1} << 53;
    if (std::cmp_less(low.load(), -kLargestExact) || std::cmp_greater(high.load(), kLargestExact)) {
      job_.warn("its 64-bit integers are rounded to 53 bits, the most that float64 holds");
    }
    return SampleType::Float64;
  }

  VolumeInfo info_;
  const ArrayMetadata& array_;
  const Selection& selection_;
  const ReadJob& job_;
};

}  // namespace

std::size_t largestSampleSize(const ArrayMetadata& array) {
  return array.meaning == Meaning::Float16 ? sizeof(float) : sizeOf(array.type);
}

Volume readSamples(VolumeInfo info, const ArrayMetadata& array, const Selection& selection,
                   const ReadJob& job) {
  SampleReader reader{std::move(info), array, selection, job};
  if (array.meaning == Meaning::Float16) {
    return reader.readConverted<std::uint16_t, float>([](auto half) { return widenHalf(half); });
  }
  if (array.meaning == Meaning::Bool) {
    return reader.readConverted<std::uint8_t, std::uint8_t>([](auto byte) { return byte != 0; });
  }
  if (array.type == StoredType::Int64) return reader.readNarrowed<std::int64_t>();
  if (array.type == StoredType::UInt64) return reader.readNarrowed<std::uint64_t>();
  return reader.readUnchanged();
}

}  // namespace isoscope::io::zarr
