#include "io/raw_encoding.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>

#include "io/stored_type.hpp"

namespace isoscope::io {
namespace {

using Excerpts = std::vector<RawExcerpt>;

// The mean of `measure(sample, the sample before)`, where that gives a result.
template <class T, class Measure>
double meanOverPairs(const Excerpts& excerpts, ByteOrder order, std::size_t gap, Measure measure) {
  const auto load = [order](const char* from) {
    std::array<char, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), from, sizeof(T));
    if (order != kNativeOrder) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
  };
  double sum = 0;
  double count = 0;
  for (const auto& [place, bytes] : excerpts) {
    for (std::size_t at = gap; at + sizeof(T) <= bytes.size(); at += sizeof(T)) {
      if (const std::optional<double> result = measure(load(&bytes[at]), load(&bytes[at - gap]))) {
        sum += *result;
        ++count;
      }
    }
  }
  return count > 0 ? sum / count : 0;
}

template <class T>
double bitsPerDifference(const Excerpts& excerpts, ByteOrder order, std::size_t gap = sizeof(T)) {
  return meanOverPairs<T>(excerpts, order, gap, [](T sample, T before) {
    const auto difference = static_cast<std::uint64_t>(std::abs(std::int64_t{sample} - before));
    return static_cast<double>(std::bit_width(difference));
  });
}

// From 0 if bytes that lie `size` apart take the same values equally often, as those of samples of
// that size do, to 1. It tells a sparse volume's type, where few samples have a neighbour.
double unevenness(const Excerpts& excerpts, std::size_t size) {
  std::array<std::array<double, 16>, 8> counts{};
  double total = 1;
  for (const auto& [place, bytes] : excerpts) {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      if (bytes[at] == 0) continue;
      ++counts[at % 8][static_cast<unsigned char>(bytes[at]) / 16];
      ++total;
    }
  }
  double sum = 0;
  for (std::size_t phase = 0; phase < 8; ++phase) {
    for (std::size_t bin = 0; bin < 16; ++bin) {
      sum += std::abs(counts[phase][bin] - counts[(phase + size) % 8][bin]);
    }
  }
  constexpr double kByChance = 0.15;
  return std::max(sum / total / 2 - kByChance, 0.0);
}

// Integers, and floats in the other byte order, have wild exponents when they are read as floats.
template <class T>
double shareOfOrdinaryFloats(const Excerpts& excerpts, ByteOrder order) {
  return meanOverPairs<T>(excerpts, order, sizeof(T), [](T sample, T before) {
    const auto isBlank = [](T value) { return value == 0 || std::isnan(value); };
    if (isBlank(sample) || isBlank(before)) return std::optional<double>{};
    const double size = std::abs(double{sample});
    const double ratio = std::abs(double{sample} / double{before});
    return std::optional<double>{size > 1e-30 && size < 1e30 && ratio > 0.02 && ratio < 50};
  });
}

// Among encodings of one size; lower is likelier.
double unlikeliness(const Excerpts& excerpts, SampleType type, ByteOrder order) {
  // Unsigned bytes with sharp edges would pass for signed ones, which are rare.
  if (type == SampleType::Int8) return 64;
  return visitSampleType(type, [&]<class T>(T /*sample*/) {
    if constexpr (std::is_floating_point_v<T>) {
      const double share = shareOfOrdinaryFloats<T>(excerpts, order);
      return share > 0.7 ? -share : 24 - share;
    } else {
      return bitsPerDifference<T>(excerpts, order);
    }
  });
}

}  // namespace

Excerpts takeExcerpts(const RawFile& file, std::optional<std::uint64_t> offset,
                      const Progress& progress) {
  constexpr std::uint64_t kExcerptSize = 4096;
  constexpr std::uint64_t kMostExcerpts = 256;
  // Past most of any header.
  const std::uint64_t start = offset.value_or(file.size() % 8 + file.size() / 256 * 8);
  if (start >= file.size()) return {};
  const std::uint64_t count = std::min(kMostExcerpts, (file.size() - start) / kExcerptSize + 1);
  const std::uint64_t share = (file.size() - start) / count;
  const auto slack = static_cast<double>(share - std::min(share, kExcerptSize));
  Excerpts excerpts;
  for (std::uint64_t index = 0; index < count; ++index) {
    progress.throwIfCancelled();
    // Even steps could meet the same empty edge of every slice.
    const double jitter = std::fmod(static_cast<double>(index) * std::numbers::phi, 1.0) * slack;
    const std::uint64_t place =
        start + (index * share + static_cast<std::uint64_t>(jitter)) / 8 * 8;
    std::string bytes = file.bytes(place, kExcerptSize);
    const std::string_view view{bytes};
    if (view.size() > 8 && view.substr(8) != view.substr(0, view.size() - 8)) {
      excerpts.push_back({place, std::move(bytes)});
    }
  }
  return excerpts;
}

std::vector<RawEncoding> guessEncodings(const Excerpts& excerpts, const ReadOptions& known) {
  std::vector<RawEncoding> encodings;
  for (const std::size_t size : {1, 2, 4, 8}) {
    std::optional<RawEncoding> best;
    for (const SampleType type : kSampleTypes) {
      if (bytesPerSample(type) != size || known.type.value_or(type) != type) continue;
      for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
        if (known.byteOrder.value_or(order) != order) continue;
        const double cost = unlikeliness(excerpts, type, order);
        if (!best || cost < best->cost) best = {type, order, cost};
      }
    }
    if (!best) continue;
    // In noise a multiple of the true size does as well, so the smaller one has a head start.
    best->cost = bitsPerDifference<std::uint8_t>(excerpts, kNativeOrder, size) *
                 (1 + 0.02 * std::log2(size) + 2 * unevenness(excerpts, size));
    encodings.push_back(*best);
  }
  std::ranges::stable_sort(encodings, {}, &RawEncoding::cost);
  return encodings;
}

}  // namespace isoscope::io
