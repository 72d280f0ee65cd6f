#include "io/raw_guess.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/grid.hpp"
#include "core/text.hpp"
#include "io/lag_probe.hpp"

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

// Finds the sizes for one encoding: those of rows and slices from the content, and then the number
// of slices and the header from the file's size.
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
    return 0.1 + 0.03 * std::log(offset) - (offset % 512 == 0 ? 0.08 : 0);
  }

  // Where the content tells little, sides are like one another, round, or in the name.
  double sideCost(std::int64_t side, double usual) const {
    const bool isNamed = side >= 8 && std::ranges::count(named_, side) > 0;
    return 0.04 * std::abs(std::log(static_cast<double>(side) / usual)) - (isNamed ? 0.2 : 0) -
           (side % 64 == 0 ? 0.05 : 0);
  }

  double shapeCost(glm::ivec3 dims) const {
    const bool isNamed = !std::ranges::search(named_, std::array{dims.x, dims.y, dims.z}).empty();
    return sideCost(dims.y, dims.x) + sideCost(dims.z, dims.x) - (isNamed ? 0.2 : 0) -
           (dims.x == dims.y ? 0.05 : 0);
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
    all.reserve(lengths.size());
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
      const double cost = row.cost + measured + headerCost(layout.offset) + shapeCost(layout.dims);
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
    // Misread samples can make rows look even more alike, so they never beat a convincing guess.
    const bool isOutranked =
        std::ranges::any_of(all, [](const CostedGuess& found) { return found.guess.isConvincing; });
    const double extra = isOutranked ? 100 : static_cast<double>(rank);
    for (CostedGuess& found : ShapeSearch{file, known, name, encoding, probe}.run()) {
      found.cost += extra;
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
