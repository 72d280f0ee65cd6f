#pragma once

#include <algorithm>
#include <limits>

#include "core/stopwatch.hpp"
#include "geometry/mesh_arrays.hpp"
#include "geometry/resample.hpp"
#include "geometry/survey.hpp"
#include "geometry/volume_on.hpp"

// All of a backend that is the same on every executor. Each call makes its own executor, so that
// calls from different threads share nothing.
namespace isoscope {

template <Executor E>
Statistics VolumeOn<E>::survey(Progress& progress) {
  Survey<E> whole{array()};
  return complete(whole, progress);
}

template <Executor E>
Statistics VolumeOn<E>::complete(Survey<E>& begun, Progress& progress) {
  Statistics statistics = begun.finish(info_.scale, progress);
  ranges_ = begun.takeRanges();
  return statistics;
}

template <Executor E>
Volume VolumeOn<E>::download() const {
  Volume volume = Volume::allocate(info_);
  const glm::ivec3 dims = info_.grid.dims;
  const std::size_t width = dims.x * bytesPerSample(info_.type);
  E executor;
  executor.copyRows(volume.bytes.data(), width, array().data, rowBytes(), width,
                    static_cast<std::size_t>(dims.y) * dims.z);
  executor.finish();
  return volume;
}

template <Executor E>
std::unique_ptr<ResidentVolume> VolumeOn<E>::resampled(glm::ivec3 dims, SampleType type,
                                                       ValueScale mapping) const {
  const glm::ivec3 last = info_.grid.dims - 1;
  const glm::dvec3 pace = glm::dvec3{last} / glm::dvec3{dims - 1};
  VolumeInfo info{.grid = info_.grid, .type = type, .format = info_.format};
  info.grid.dims = dims;
  info.grid.indexToWorld *= axisAlignedTransform(pace);
  auto result = std::make_unique<VolumeOn>(info);
  const SampleArray from = array();
  const SampleArray to = result->array();
  E executor;
  visitSampleType(info_.type, [&]<class T>(T) {
    executor.forEach("resample", dims,
                     Resample<T>{from.as<const T>(), last, pace, static_cast<float>(mapping.slope),
                                 static_cast<float>(mapping.intercept), to});
  });
  executor.finish();
  return result;
}

/// A resident mesh in an executor's memory, but for its way to the host.
template <Executor E>
class MeshOn : public ResidentMesh {
 public:
  MeshSpan span() const override { return span_; }

  void upload(const Mesh& host) override {
    fill(host.counts(), [&](const MeshSpan& mesh) {
      E executor;
      executor.copy(mesh.vertices, host.vertices.data(), mesh.counts.vertices * sizeof(Vertex));
      executor.copy(mesh.triangles, host.triangles.data(),
                    mesh.counts.triangles * sizeof(Triangle));
      executor.finish();
    });
  }

 protected:
  /// Forgets the mesh. Its memory stays valid until the next fill.
  MeshSpan release() { return std::exchange(span_, {}); }

  typename E::template Buffer<Vertex> vertices;
  typename E::template Buffer<Triangle> triangles;
  typename E::template Buffer<float> values;

 private:
  void provide(MeshCounts counts, std::uint32_t /*patches*/, const Writer& write) override {
    span_ = {};
    resetMeshArrays(vertices, triangles, counts);
    MeshSpan span{vertices.data(), triangles.data(), counts};
    if (keepsValues()) {
      values.reset(counts.vertices, "the mesh's values");
      span.values = values.data();
    } else {
      values = {};
    }
    write(span);
    span_ = span;
  }

  MeshSpan span_;  // empty until a writer has finished
};

template <Executor E>
class BackendOn : public Backend {
 public:
  void copyRows(void* to, std::size_t toPitch, const void* from, std::size_t fromPitch,
                std::size_t width, std::size_t rows) const override {
    E executor;
    executor.copyRows(to, toPitch, from, fromPitch, width, rows);
    executor.finish();
  }

  std::unique_ptr<ResidentVolume> allocate(const VolumeInfo& info) const override {
    return std::make_unique<VolumeOn<E>>(info);
  }

  std::unique_ptr<ResidentVolume> borrow(const VolumeInfo& info, const void* samples,
                                         std::shared_ptr<const void> owner) const override {
    const glm::ivec3 dims = info.grid.dims;
    const std::size_t sampleBytes = bytesPerSample(info.type);
    const std::size_t alignment = E::rowLength(1, info.type) * sampleBytes;
    const std::size_t width = dims.x * sampleBytes;
    if (reinterpret_cast<std::uintptr_t>(samples) % alignment == 0 && width % alignment == 0) {
      return std::make_unique<VolumeOn<E>>(info, samples, std::move(owner));
    }
    auto copy = std::make_unique<VolumeOn<E>>(info);
    copyRows(copy->array().data, copy->rowBytes(), samples, width, width,
             static_cast<std::size_t>(dims.y) * dims.z);
    return copy;
  }

  double measureBandwidth() const override {
    constexpr std::size_t kBytes = 512 << 20;  // well beyond any cache
    typename E::template Buffer<std::byte> memory;
    memory.reset(2 * kBytes, "measuring the bandwidth");
    E executor;
    executor.zero(memory.data(), 2 * kBytes);  // reading what was never written costs nothing
    double fastest = std::numeric_limits<double>::infinity();
    for (std::size_t round = 0; round < 8; ++round) {
      const Stopwatch stopwatch;
      executor.copy(memory.data() + kBytes, memory.data(), kBytes);
      executor.finish();
      if (round >= 2) fastest = std::min(fastest, stopwatch.seconds());
    }
    return 2 * kBytes / fastest;
  }
};

}  // namespace isoscope
