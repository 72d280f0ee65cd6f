#pragma once

#include <glm/common.hpp>
#include <vector>

#include "core/vertex.hpp"
#include "core/volume.hpp"

namespace isoscope::test {

/// The regions of a volume of zeros and ones, by flood fill. Ones join across faces, and zeros
/// across edges too, as the extractor's face rule has it.
class Regions {
 public:
  explicit Regions(const Volume& volume)
      : dims_(volume.info.grid.dims),
        samples_(volume.samples<float>().begin(), volume.samples<float>().end()),
        labels_(samples_.size(), -1) {
    for (std::int64_t seed = 0; seed < std::ssize(samples_); ++seed) {
      if (labels_[seed] < 0) flood(seed);
    }
  }

  int at(glm::ivec3 point) const { return labels_[flatIndex(point, dims_)]; }
  std::uint64_t solids() const { return solids_; }
  std::uint64_t voids() const { return count_ - solids_; }

  /// The solid at one end of the vertex's edge.
  int solidOf(const Vertex& vertex) const {
    const glm::ivec3 low{glm::floor(vertex.position)};
    return at(samples_[flatIndex(low, dims_)] != 0 ? low : glm::ivec3{glm::ceil(vertex.position)});
  }

 private:
  void flood(std::int64_t seed) {
    const float value = samples_[seed];
    std::vector<std::int64_t> todo{seed};
    labels_[seed] = count_;
    while (!todo.empty()) {
      const glm::ivec3 from = coordinatesOf(todo.back(), dims_);
      todo.pop_back();
      for (int place = 0; place < 27; ++place) {
        const glm::ivec3 step = coordinatesOf(place, glm::ivec3{3}) - 1;
        const glm::ivec3 to = from + step;
        const int axes = std::abs(step.x) + std::abs(step.y) + std::abs(step.z);
        if (axes > (value != 0 ? 1 : 2) || to != glm::clamp(to, {0, 0, 0}, dims_ - 1)) continue;
        const std::int64_t index = flatIndex(to, dims_);
        if (samples_[index] != value || labels_[index] >= 0) continue;
        labels_[index] = count_;
        todo.push_back(index);
      }
    }
    ++count_;
    if (value != 0) ++solids_;
  }

  glm::ivec3 dims_;
  std::vector<float> samples_;
  std::vector<int> labels_;
  int count_ = 0;
  int solids_ = 0;
};

}  // namespace isoscope::test
