#include "render/rasteriser_choice.hpp"

#include <algorithm>

namespace isoscope {
namespace {

// Below this the compute rasteriser's passes over the picture outweigh what it could save.
constexpr double kFewestTriangles = 200'000;
// A close result stands this far, since little is lost if it turns.
constexpr double kLeastReach = 3;

double factorBetween(double a, double b) { return std::max(a / b, b / a); }

}  // namespace

std::optional<Rasteriser> RasteriserChoice::winnerFor(Load load) const {
  if (load.triangles < kFewestTriangles) return Rasteriser::Hardware;
  std::optional<Rasteriser> winner;
  double nearest = 0;
  for (const Contest& contest : contests_) {
    const double factor = std::max({factorBetween(load.triangles, contest.load.triangles),
                                    factorBetween(load.pixels, contest.load.pixels),
                                    factorBetween(load.cellPixels, contest.load.cellPixels)});
    if (factor > contest.reach || (winner && factor >= nearest)) continue;
    winner = contest.winner;
    nearest = factor;
  }
  return winner;
}

// The loser can hardly catch up before the load has changed by as much as it lost by.
Rasteriser RasteriserChoice::record(Load load, double hardwareMilliseconds,
                                    double computeMilliseconds) {
  const Rasteriser winner =
      computeMilliseconds < hardwareMilliseconds ? Rasteriser::Compute : Rasteriser::Hardware;
  contests_.push_back(
      {load, winner,
       std::max(kLeastReach, factorBetween(hardwareMilliseconds, computeMilliseconds))});
  return winner;
}

}  // namespace isoscope
