#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <type_traits>

#include "geometry/executor.hpp"
#include "geometry/volume_filter.hpp"

// A separable Gaussian. Each pass adds to a sample the weighted differences to its neighbours, so a
// constant stays exactly constant whatever the weights' rounding.
namespace isoscope::filters {

inline constexpr int kMaxRadius = static_cast<int>(4 * kMaxBlurSigma);

/// The weights at distances 0 ... blurRadius(sigma). Over both sides they sum to 1.
/// Throws for a sigma that VolumeFilter::blur refuses.
std::array<float, kMaxRadius + 1> gaussianWeights(double sigma);

struct Kernel {
  const float* weights;
  int radius;
};

/// The neighbours of a sample along one axis.
struct Line {
  std::int64_t stride;
  /// How many there are to each side. The last stands for those beyond it.
  int before;
  int after;

  ISOSCOPE_HD std::int64_t back(int distance) const { return -std::min(distance, before) * stride; }
  ISOSCOPE_HD std::int64_t ahead(int distance) const { return std::min(distance, after) * stride; }
};

/// Holds every sample of T exactly.
template <class T>
using RealFor = std::conditional_t<sizeof(T) <= 2 || std::is_same_v<T, float>, float, double>;

template <class Real>
ISOSCOPE_HD bool isFinite(Real value) {
  return std::fabs(value) <= std::numeric_limits<Real>::max();
}

/// The weighted mean over those neighbours whose difference from `sample` is finite.
template <class T>
ISOSCOPE_COLD T meanOfFinite(const T* sample, Line line, Kernel kernel) {
  if (!isFinite(*sample)) return *sample;
  T sum = 0;
  T weight = kernel.weights[0];
  const auto add = [&](T neighbour, T share) {
    const T difference = neighbour - *sample;
    if (!isFinite(difference)) return;
    sum += share * difference;
    weight += share;
  };
  for (int distance = 1; distance <= kernel.radius; ++distance) {
    add(sample[line.back(distance)], kernel.weights[distance]);
    add(sample[line.ahead(distance)], kernel.weights[distance]);
  }
  return *sample + sum / weight;
}

/// Blurs the run whose first sample is `samples` into `means`, one a lane.
template <class Run, class T>
ISOSCOPE_HD void blurRun(Run run, const T* samples, Line line, Kernel kernel, RealFor<T>* means) {
  using Real = RealFor<T>;
  using Pair = std::conditional_t<sizeof(T) <= 2, int, Real>;
  Real twice[Run::kLanes];
  run.forEach([&](int lane, int at) {
    twice[lane] = 2 * static_cast<Real>(samples[at]);
    means[lane] = 0;
  });
  for (int distance = kernel.radius; distance > 0; --distance) {
    const T* back = samples + line.back(distance);
    const T* ahead = samples + line.ahead(distance);
    const Real weight = kernel.weights[distance];
    run.forEach([&](int lane, int at) {
      const Pair pair = static_cast<Pair>(back[at]) + static_cast<Pair>(ahead[at]);
      means[lane] += weight * (static_cast<Real>(pair) - twice[lane]);
    });
  }
  int spoilt = 0;
  run.forEach([&](int lane, int at) {
    means[lane] += static_cast<Real>(samples[at]);
    spoilt |= isFinite(means[lane]) ? 0 : 1;
  });
  if constexpr (std::is_floating_point_v<T>) {
    if (spoilt == 0) return;
    run.forEach([&](int lane, int at) {
      if (!isFinite(means[lane])) means[lane] = meanOfFinite(samples + at, line, kernel);
    });
  }
}

/// What the three passes over a slab share.
struct BlurSlab {
  glm::ivec3 dims;  ///< Of the whole volume.
  int firstSlice;
  Kernel kernel;
  /// Both start at the slab's first slice. Scratch rows have kernel.radius more at each end.
  Samples<float> result;
  Samples<float> scratch;
};

/// Source to result, in real units. Its points are (run, z, y), so that successive ones share rows.
template <class Run, class T>
struct BlurAlongZ {
  BlurSlab slab;
  Samples<const T> source;
  ValueScale scale;

  ISOSCOPE_HD void operator()(glm::ivec3 point) const {
    const Run run{point.x, slab.dims.x};
    const int z = slab.firstSlice + point.y;
    RealFor<T> means[Run::kLanes];
    blurRun(run, &source[{run.first, point.z, z}], {source.stride.z, z, slab.dims.z - 1 - z},
            slab.kernel, means);
    float* result = &slab.result[{run.first, point.z, point.y}];
    run.forEach([&](int lane, int at) {
      result[at] = static_cast<float>(means[lane] * scale.slope + scale.intercept);
    });
  }
};

/// Result to scratch, where it repeats the ends of each row.
template <class Run>
struct BlurAlongY {
  BlurSlab slab;

  ISOSCOPE_HD void operator()(glm::ivec3 point) const {
    const Run run{point.x, slab.dims.x};
    float means[Run::kLanes];
    blurRun(run, &slab.result[{run.first, point.y, point.z}],
            {slab.result.stride.y, point.y, slab.dims.y - 1 - point.y}, slab.kernel, means);
    float* row = &slab.scratch[{0, point.y, point.z}];
    run.forEach([&](int lane, int at) { row[run.first + at] = means[lane]; });
    const int last = slab.dims.x - 1;
    if (run.first == 0) repeat(row, -1);
    if (run.first + (run.count - 1) * Run::kStride == last && run.count > 0) repeat(row + last, 1);
  }

 private:
  ISOSCOPE_HD void repeat(float* end, int direction) const {
    const float value = *end;
    for (int distance = 1; distance <= slab.kernel.radius; ++distance) {
      end[distance * direction] = value;
    }
  }
};

/// Scratch to result.
template <class Run>
struct BlurAlongX {
  BlurSlab slab;

  ISOSCOPE_HD void operator()(glm::ivec3 point) const {
    const Run run{point.x, slab.dims.x};
    const glm::ivec3 first{run.first, point.y, point.z};
    float means[Run::kLanes];
    blurRun(run, &slab.scratch[first], {1, slab.kernel.radius, slab.kernel.radius}, slab.kernel,
            means);
    float* result = &slab.result[first];
    run.forEach([&](int lane, int at) { result[at] = means[lane]; });
  }
};

/// Works slab by slab, so that the second and third pass read from the cache. The pass across
/// slices comes first, as the source holds the slices around a slab.
template <Executor E, class Tuning>
class Blur {
  using Run = typename Tuning::Run;

 public:
  /// Throws for a sigma that VolumeFilter::blur refuses.
  void setSigma(double sigma) {
    const auto weights = gaussianWeights(sigma);
    radius_ = blurRadius(sigma);
    weights_.reset(weights.size(), "blurring");
    E::copy(weights_.data(), weights.data(), sizeof weights);
    E::finish();
  }

  void operator()(const SampleArray& source, ValueScale scale, const SampleArray& result,
                  const Progress& progress) {
    constexpr int kLine = 32;  // floats; rows start on a cache line
    const glm::ivec3 dims = source.dims;
    const int margin = divideRoundingUp(radius_, kLine) * kLine;
    const std::int64_t row = divideRoundingUp(dims.x, kLine) * kLine + 2 * margin;
    const std::int64_t slice = row * dims.y;
    const auto depth =
        static_cast<int>(std::clamp<std::int64_t>(Tuning::kSlabSamples / slice, 1, dims.z));
    scratch_.reset(slice * depth, "blurring");

    const int runs = Run::countIn(dims.x);
    BlurSlab slab{dims,
                  0,
                  {weights_.data(), radius_},
                  result.as<float>(),
                  {scratch_.data() + margin, {1, row, slice}}};
    for (; slab.firstSlice < dims.z; slab.firstSlice += depth) {
      const int slices = std::min(depth, dims.z - slab.firstSlice);
      slab.result.first = &result.as<float>()[{0, 0, slab.firstSlice}];
      visitSampleType(source.type, [&]<class T>(T) {
        E::forEach("blur along z", {runs, slices, dims.y},
                   BlurAlongZ<Run, T>{slab, source.as<const T>(), scale}, progress);
      });
      E::forEach("blur along y", {runs, dims.y, slices}, BlurAlongY<Run>{slab}, progress);
      E::forEach("blur along x", {runs, dims.y, slices}, BlurAlongX<Run>{slab}, progress);
    }
  }

 private:
  int radius_ = 0;
  typename E::template Buffer<float> weights_;
  typename E::template Buffer<float> scratch_;
};

}  // namespace isoscope::filters
