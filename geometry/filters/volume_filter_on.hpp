#pragma once

#include <cassert>

#include "geometry/filters/blur.hpp"
#include "geometry/filters/label_census.hpp"
#include "geometry/filters/runs.hpp"
#include "geometry/volume_on.hpp"

namespace isoscope::filters {

template <class Run, class T>
struct MaskRun {
  Samples<const T> source;  ///< From the box's first sample.
  Samples<std::uint8_t> result;
  int width;
  T value;

  ISOSCOPE_HD void operator()(glm::ivec3 point) const {
    const Run run{point.x, width};
    const T* from = &source[{run.first, point.y, point.z}];
    std::uint8_t* to = &result[{run.first, point.y, point.z}];
    run.forEach([from, to, wanted = value](int /*lane*/, int at) { to[at] = from[at] == wanted; });
  }
};

/// `Tuning` fits the work to the processor:
///
///   Run                       how rows are shared out
///   kSlabSamples              the size of a blur's slab, of which two should fit the cache
///   kTileWidth, kTileHeight   the samples whose labels one thread tallies
///   kOwnTallies               how many labels it tallies at once
///   kTallyCopies              the copies of the tallies that threads share
template <Executor E, class Tuning>
class VolumeFilterOn final : public VolumeFilter {
 public:
  void blur(const ResidentVolume& source, double sigma, std::unique_ptr<ResidentVolume>& target,
            const Progress& progress) override {
    assert(&source != target.get());
    Stages<E> stages{stageTimes()};
    stages.begin("blur");
    blur_.setSigma(sigma);
    VolumeInfo info = source.info();
    info.type = SampleType::Float32;
    info.scale = {};
    blur_(source.array(), source.info().scale, prepare(target, std::move(info)), progress);
    E::finish();
    stages.end();
  }

  std::optional<std::vector<Label>> labelsOf(const ResidentVolume& volume,
                                             const Progress& progress) override {
    Stages<E> stages{stageTimes()};
    stages.begin("labels");
    auto labels = census_(volume.array(), volume.info(), progress);
    stages.end();
    return labels;
  }

  void mask(const ResidentVolume& source, std::int64_t label, const SampleBox& box,
            std::unique_ptr<ResidentVolume>& target, const Progress& progress) override {
    assert(&source != target.get() && box.grown(0, source.info().grid.dims) == box);
    Stages<E> stages{stageTimes()};
    stages.begin("mask");
    VolumeInfo info = source.info();
    info.grid.dims = box.end - box.begin;
    info.type = SampleType::UInt8;
    info.scale = {};
    const SampleArray result = prepare(target, std::move(info));
    if (const auto stored = storedValueOf(label, source.info())) {
      markEqual(source.array(), *stored, box.begin, result, progress);
    } else {
      E::zero(result.data, result.rowLength * result.dims.y * result.dims.z);
    }
    E::finish();
    stages.end();
  }

 private:
  static SampleArray prepare(std::unique_ptr<ResidentVolume>& target, VolumeInfo info) {
    auto volume = std::move(target);  // gone if it cannot grow
    if (volume) {
      static_cast<VolumeOn<E>&>(*volume).reset(std::move(info));
    } else {
      volume = std::make_unique<VolumeOn<E>>(std::move(info));
    }
    target = std::move(volume);
    return target->array();
  }

  static void markEqual(const SampleArray& source, double stored, glm::ivec3 first,
                        const SampleArray& result, const Progress& progress) {
    using Run = typename Tuning::Run;
    const glm::ivec3 dims = result.dims;
    visitSampleType(source.type, [&]<class T>(T) {
      const auto samples = source.as<const T>();
      E::forEach("mask", {Run::countIn(dims.x), dims.y, dims.z},
                 MaskRun<Run, T>{{&samples[first], samples.stride},
                                 result.as<std::uint8_t>(),
                                 dims.x,
                                 static_cast<T>(stored)},
                 progress);
    });
  }

  Blur<E, Tuning> blur_;
  LabelCensus<E, Tuning> census_;
};

}  // namespace isoscope::filters
