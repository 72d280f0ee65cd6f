// In a scan, a sample is like the one a row further on, and unlike the one half a row further on.
// The same holds for slices. So the lengths of both show in the differences at each distance, or
// lag, and the file's size then gives the number of slices and the header.
#include "io/raw_guess.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/grid.hpp"
#include "core/text.hpp"
#include "io/raw_encoding.hpp"

namespace isoscope::io {
namespace {

constexpr std::int64_t kLongestGuessedSide = 8192;
constexpr std::uint64_t kLongestGuessedHeader = 16 << 10;
constexpr std::size_t kMostGuesses = 5;
// Costs are natural logarithms of ratios of differences, and add up.
constexpr double kConvincingCost = -0.35;
constexpr double kNearCost = 0.15;

struct CostedGuess {
  RawGuess guess;
  double cost = 0;
};

// Compares the busiest parts of a file with those a lag away. Lags count samples.
class LagProbe {
 public:
  LagProbe(const RawFile& file, const std::vector<RawExcerpt>& excerpts, RawEncoding encoding,
           const Progress& progress)
      : file_(file), encoding_(encoding), progress_(progress) {
    constexpr std::size_t kMostAnchors = 24;
    const std::size_t length = std::min<std::size_t>(1024, file.size() / sampleSize() / 8);
    for (const RawExcerpt& excerpt : excerpts) {
      Anchor anchor{excerpt.place, read(excerpt.place, length)};
      if (anchor.values.empty()) continue;
      std::vector<float> sorted = anchor.values;
      const auto middle = sorted.begin() + std::ssize(sorted) / 2;
      std::ranges::nth_element(sorted, middle);
      anchor.median = *middle;
      anchor.spread = anchor.spreadOf(anchor.values);
      if (anchor.spread > 0) anchors_.push_back(std::move(anchor));
    }
    std::ranges::stable_sort(anchors_, std::greater{}, &Anchor::spread);
    anchors_.resize(std::min(anchors_.size(), kMostAnchors));
  }

  /// For each lag, how its differences compare with those at half of it: negative if it is the
  /// length of a row or slice. Halves are rounded to a multiple of `unit`.
  std::vector<double> costs(const std::vector<std::int64_t>& lags, std::int64_t unit) const {
    const auto halfOf = [unit](std::int64_t lag) { return lag / unit / 2 * unit; };
    std::map<std::int64_t, double> sums;
    for (const std::int64_t lag : lags) sums[lag] = sums[halfOf(lag)] = 0;
    if (sums.empty()) return {};
    for (const Anchor& anchor : anchors_) addDifferences(anchor, sums);

    // For samples that repeat exactly.
    const double floor = 0.005 * static_cast<double>(anchors_.size() + 1);
    std::vector<double> found(lags.size());
    std::ranges::transform(lags, found.begin(), [&](std::int64_t lag) {
      return std::log((sums[lag] + floor) / (sums[halfOf(lag)] + floor));
    });
    return found;
  }

 private:
  struct Anchor {
    std::uint64_t place = 0;
    std::vector<float> values;
    float median = 0;
    double spread = 0;

    double spreadOf(std::span<const float> some) const {
      return std::transform_reduce(some.begin(), some.end(), 0.0F, std::plus{},
                                   [this](float value) { return std::abs(value - median); });
    }

    // From 0 for the same values to 1 for empty background, so that noise is more like other noise
    // than like nothing. `others` may run on.
    double differenceFrom(std::span<const float> others) const {
      others = others.first(std::min(others.size(), values.size()));
      const double sum =
          std::transform_reduce(others.begin(), others.end(), values.begin(), 0.0F, std::plus{},
                                [](float a, float b) { return std::abs(a - b); });
      return sum / (spread + spreadOf(others));
    }
  };

  std::size_t sampleSize() const { return bytesPerSample(encoding_.type); }

  std::vector<float> read(std::uint64_t place, std::size_t count) const {
    progress_.throwIfCancelled();
    auto values = file_.samples(place, count, encoding_.type, encoding_.byteOrder);
    // Missing samples and fill values would drown the rest.
    std::ranges::replace_if(values, [](float value) { return !(std::abs(value) < 1e30F); }, 0.0F);
    return values;
  }

  // It looks toward the further end of the file, and leaves out an anchor that has no room there.
  void addDifferences(const Anchor& anchor, std::map<std::int64_t, double>& sums) const {
    const auto size = static_cast<std::int64_t>(sampleSize());
    const auto place = static_cast<std::int64_t>(anchor.place);
    const std::int64_t length = std::ssize(anchor.values);
    const std::int64_t ahead = (static_cast<std::int64_t>(file_.size()) - place) / size - length;
    const std::int64_t reach = sums.rbegin()->first;
    const std::int64_t step = ahead >= place / size ? 1 : -1;
    if (reach > std::max(ahead, place / size)) return;
    if (reach > 4 * kLongestGuessedSide) {
      for (auto& [lag, sum] : sums) {
        sum += anchor.differenceFrom(read(place + step * lag * size, length));
      }
      return;
    }
    const std::int64_t before = step < 0 ? reach : 0;
    const std::vector<float> around = read(place - before * size, reach + length);
    if (std::ssize(around) < reach + length) return;
    for (auto& [lag, sum] : sums) {
      sum += anchor.differenceFrom(std::span{around}.subspan(before + step * lag));
    }
  }

  const RawFile& file_;
  RawEncoding encoding_;
  const Progress& progress_;
  std::vector<Anchor> anchors_;
};

// Finds the sizes, for one encoding.
class ShapeSearch {
 public:
  ShapeSearch(const RawFile& file, const ReadOptions& known, std::string_view name,
              RawEncoding encoding, const LagProbe& probe)
      : known_(known),
        encoding_(encoding),
        probe_(probe),
        fileSize_(file.size()),
        count_(static_cast<std::int64_t>((fileSize_ - known.offset.value_or(0)) /
                                         bytesPerSample(encoding.type))) {
    std::string digits{name};
    std::ranges::replace_if(digits, [](char c) { return c < '0' || c > '9'; }, ' ');
    for (const auto word : splitWords(digits)) named_.push_back(parseInteger(word).value_or(0));
  }

  std::vector<CostedGuess> run() const {
    std::vector<CostedGuess> guesses;
    if (known_.dims) {
      const glm::ivec3 dims = *known_.dims;
      const auto layout = layoutOf(dims.x, dims.y);
      // Two sizes in a name may be those of one slice among many.
      if (layout && (layout->dims == dims || dims.z == 1)) {
        guesses.push_back({{*layout, true}, headerCost(layout->offset)});
      }
      return guesses;
    }
    const std::vector<Row> rows = likelyRows();
    for (const Row& row : rows) addShapes(row, row.cost < rows[0].cost + kNearCost, guesses);
    return guesses;
  }

 private:
  struct Row {
    std::int64_t length = 0;
    double measured = 0;
    double cost = 0;
  };

  // With as many slices as fit, unless the rest is too much for a header.
  std::optional<RawLayout> layoutOf(std::int64_t width, std::int64_t height) const {
    if (width < 1 || height < 1) return std::nullopt;
    std::int64_t depth = count_ / (width * height);
    if (known_.dims && known_.dims->z > 1) depth = std::min<std::int64_t>(depth, known_.dims->z);
    if (depth < 1 || depth > kMaxSamplesPerAxis) return std::nullopt;
    RawLayout layout{{width, height, depth}, encoding_.type, encoding_.byteOrder};
    layout.offset = fileSize_ - layout.fileSize();
    const bool fits = known_.offset
                          ? layout.offset == *known_.offset
                          : layout.offset <= std::min(kLongestGuessedHeader, fileSize_ / 8);
    return fits ? std::optional{layout} : std::nullopt;
  }

  double headerCost(std::uint64_t offset) const {
    if (offset == known_.offset.value_or(0)) return 0;
    return offset % 128 == 0 ? 0.2 : 0.3;
  }

  // Where the content tells little, sides are like one another, or are in the name.
  double sideCost(std::int64_t side, double usual) const {
    const bool isNamed = side >= 8 && std::ranges::count(named_, side) > 0;
    return 0.04 * std::abs(std::log(static_cast<double>(side) / usual)) - (isNamed ? 0.2 : 0);
  }

  // The best, up to two that are near it, and the best few that divide the file and so need no
  // header.
  std::vector<Row> likelyRows() const {
    const double cubeSide = std::cbrt(count_);
    const std::int64_t longest =
        std::min({kLongestGuessedSide, count_ / 4, static_cast<std::int64_t>(16 * cubeSide)});
    std::vector<std::int64_t> lengths;
    for (std::int64_t length = 2; length <= longest; ++length) lengths.push_back(length);
    const std::vector<double> costs = probe_.costs(lengths, 1);
    std::vector<Row> all;
    for (std::size_t index = 0; index < lengths.size(); ++index) {
      all.push_back(
          {lengths[index], costs[index], costs[index] + sideCost(lengths[index], cubeSide)});
    }
    std::ranges::stable_sort(all, {}, &Row::cost);
    std::vector<Row> rows;
    for (const Row& row : all) {
      const bool isNearBest = rows.size() < 3 && row.cost < all[0].cost + kNearCost;
      if (isNearBest || (rows.size() < 6 && count_ % row.length == 0)) rows.push_back(row);
    }
    return rows;
  }

  void addShapes(const Row& row, bool mayHaveHeader, std::vector<CostedGuess>& guesses) const {
    const auto add = [&](const RawLayout& layout, double measured) {
      const auto width = static_cast<double>(row.length);
      const double cost = row.cost + measured + headerCost(layout.offset) +
                          sideCost(layout.dims.y, width) + sideCost(layout.dims.z, width);
      guesses.push_back({{layout, std::min(row.measured, measured) < kConvincingCost}, cost});
    };
    std::vector<RawLayout> layouts;
    std::vector<std::int64_t> lags;
    for (std::int64_t height = 2; height <= kLongestGuessedSide; ++height) {
      const auto layout = layoutOf(row.length, height);
      if (!layout) continue;
      const bool hasHeader = headerCost(layout->offset) > 0;
      const std::int64_t oblong = hasHeader ? 4 : 16;
      if (height > oblong * row.length || height * oblong < row.length) continue;
      if (hasHeader && !mayHaveHeader) continue;
      if (layout->dims.z == 1) {
        add(*layout, 0);
      } else {
        layouts.push_back(*layout);
        lags.push_back(row.length * height);
      }
    }
    const std::vector<double> costs = probe_.costs(lags, row.length);
    for (std::size_t index = 0; index < layouts.size(); ++index) add(layouts[index], costs[index]);
  }

  const ReadOptions& known_;
  RawEncoding encoding_;
  const LagProbe& probe_;
  std::uint64_t fileSize_;
  std::int64_t count_;  // of samples, if there is no unknown header
  std::vector<std::int64_t> named_;
};

}  // namespace

std::vector<RawGuess> guessRawLayouts(const RawFile& file, const ReadOptions& known,
                                      std::string_view name, const Progress& progress) {
  if (known.offset.value_or(0) >= file.size()) return {};
  const auto excerpts = takeExcerpts(file, known.offset, progress);
  const auto encodings = guessEncodings(excerpts, known);
  std::vector<CostedGuess> all;
  for (std::size_t rank = 0; rank < encodings.size(); ++rank) {
    if (rank >= 2 && !known.dims && !all.empty()) break;
    const RawEncoding encoding = encodings[rank];
    const LagProbe probe{file, excerpts, encoding, progress};
    const double extra = 4 * std::log((encoding.cost + 0.01) / (encodings[0].cost + 0.01));
    for (CostedGuess& found : ShapeSearch{file, known, name, encoding, probe}.run()) {
      found.cost += extra + static_cast<double>(rank);
      all.push_back(found);
    }
  }
  std::ranges::stable_sort(all, {}, &CostedGuess::cost);
  std::vector<RawGuess> guesses;
  int withHeader = 0;
  for (const auto& [guess, cost] : all) {
    // A header makes nearly any sizes fit, so the best one's neighbours would fill the list.
    if (guess.layout.offset != known.offset.value_or(0) && ++withHeader > 2) continue;
    if (guesses.size() < kMostGuesses) guesses.push_back(guess);
  }
  return guesses;
}

}  // namespace isoscope::io
