#pragma once

#include <bit>
#include <numbers>

#include "geometry/pieces/shell_sums.hpp"
#include "geometry/pieces/shell_tally.hpp"

namespace isoscope::pieces {

struct ShellCensus {
  /// In index space.
  Hull hull;
  std::uint32_t cavities = 0;
  std::uint32_t open = 0;

  ISOSCOPE_HD ShellCensus operator+(const ShellCensus& other) const {
    return {hull + other.hull, cavities + other.cavities, open + other.open};
  }
};

struct CountShells {
  const ShellBox* boxes;
  const ShellMoments* moments;

  ISOSCOPE_HD ShellCensus operator()(std::int64_t shell) const {
    const ShellKind kind = moments[shell].kind();
    return {boxes[shell].hull(), kind == ShellKind::Cavity ? 1U : 0U,
            kind == ShellKind::Open ? 1U : 0U};
  }
};

/// An open shell's volume is that of the cone from an apex to it. With the apex on the walls that
/// the shell touches, this is the volume that caps would give. A shell that touches opposite walls
/// gives no such hint, and has its apex at its centre. For the opening that is left, it is allowed
/// a ball of the same area. That is exact for a hemisphere, and lets a wide sheet count as large.
struct DescribeShells {
  const ShellBox* boxes;
  const ShellMoments* moments;
  double one;  ///< In the fixed point of `moments`.
  Hull walls;
  Stretch stretch;
  Shell* shells;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const Hull hull = boxes[index].hull();
    const ShellFrame frame = ShellFrame::of(hull);
    const ShellMoments sums = moments[index];
    const glm::dvec3 scale{frame.scale};
    const double unit = 1 / (one * scale.x * scale.y * scale.z);
    Shell shell{signedValue(sums.sixVolumes) * unit / 6,
                0,
                {kNoShell, kNoShell},
                sums.kind(),
                {axesWhereEqual(hull.low, walls.low), axesWhereEqual(hull.high, walls.high)}};
    if (shell.kind == ShellKind::Open) {
      const glm::dvec3 twice{signedValue(sums.twiceVectorArea[0]),
                             signedValue(sums.twiceVectorArea[1]),
                             signedValue(sums.twiceVectorArea[2])};
      closeOff(shell, glm::dvec3{frame.centre}, twice * scale * (unit / 2));
    }
    shell.volume *= stretch.ofVolume;
    shells[index] = shell;
  }

 private:
  ISOSCOPE_HD static double signedValue(std::uint64_t sum) {
    return static_cast<double>(static_cast<std::int64_t>(sum));
  }

  ISOSCOPE_HD static std::uint8_t axesWhereEqual(glm::dvec3 a, glm::dvec3 b) {
    return static_cast<std::uint8_t>((a.x == b.x ? 1 : 0) | (a.y == b.y ? 2 : 0) |
                                     (a.z == b.z ? 4 : 0));
  }

  ISOSCOPE_HD void closeOff(Shell& shell, glm::dvec3 centre, glm::dvec3 opening) const {
    for (int axis = 0; axis < 3 && !shell.sides.anyOpposite(); ++axis) {
      const bool isLow = (shell.sides.low >> axis & 1) != 0;
      if (!isLow && (shell.sides.high >> axis & 1) == 0) continue;
      const double wall = isLow ? walls.low[axis] : walls.high[axis];
      shell.volume -= (wall - centre[axis]) * opening[axis] / 3;
      opening[axis] = 0;
    }
    const double area = glm::length(stretch.ofVectorArea * opening);
    shell.behindOpening = area * std::sqrt(area / std::numbers::pi) / 6;
  }
};

/// In the executor's memory, one of each for every shell.
struct DescribedShells {
  Shell* shells;
  const ShellBox* boxes;
  ShellCensus census;
};

template <Executor E>
class ShellDescriber {
 public:
  /// Leaves the shells without neighbours. There is at least one. Valid until the next call.
  DescribedShells describe(const MeshJob<E>& job, const ShellLabels& labels,
                           const glm::dmat4& indexToWorld) {
    const MeshCounts counts = job.mesh.counts;
    const double one =
        std::ldexp(1.0, std::min(40, 60 - static_cast<int>(std::bit_width(counts.triangles))));
    job.stages.begin("boxes");
    tallyByShell(job, BoxTerm{job.mesh.vertices, labels}, counts.vertices, labels.shells, boxes_);

    job.stages.begin("volumes");
    tallyByShell(job, MomentTerm{job.mesh, labels, boxes_.data(), one}, counts.triangles,
                 labels.shells, moments_);
    const auto census = job.template reduce<ShellCensus>(
        "count shells", labels.shells, CountShells{boxes_.data(), moments_.data()});
    shells_.reset(labels.shells, "measuring the mesh's pieces");
    job.forEach("describe shells", labels.shells,
                DescribeShells{boxes_.data(), moments_.data(), one, census.hull,
                               Stretch::by(indexToWorld), shells_.data()});
    return {shells_.data(), boxes_.data(), census};
  }

 private:
  typename E::template Buffer<ShellBox> boxes_;
  typename E::template Buffer<ShellMoments> moments_;
  typename E::template Buffer<Shell> shells_;
};

}  // namespace isoscope::pieces
