#pragma once

#include "core/host_array.hpp"
#include "cpu/tape_kernels.hpp"
#include "field/kernel_parts.hpp"

namespace isoscope {

/// The order in which to run a tape over rows, and where each result goes. A node runs no more
/// often than its value changes, and on one vector if it is the same along the row.
struct TapeSchedule {
  /// Bits for the indices that a value depends on.
  static constexpr unsigned kI = 1;
  static constexpr unsigned kJ = 2;
  static constexpr unsigned kK = 4;

  /// A step is due when a piece of the rows begins, when k changes, or for every row.
  enum class Pace { Piece, Slice, Row };

  TapeSchedule(const Tape& given, std::array<unsigned, 3> ofCoordinates);

  const Tape& tape;
  std::array<std::vector<std::uint32_t>, 3> stepsByPace;
  /// For each node.
  std::vector<unsigned> dependence;
  std::vector<int> registerOf;
  int registerCount = 0;
};

/// One thread's registers for a schedule.
class TapeMachine {
 public:
  /// The longest piece of a row, short enough for a tape's registers to stay in the cache.
  static constexpr int kWidth = 512;

  TapeMachine(const TapeSchedule& schedule, const kernel::Inputs& inputs);

  /// Runs the steps of one pace for `count` samples from `first`.
  void run(TapeSchedule::Pace pace, std::array<int, 3> first, int count);
  /// Runs all steps at the vertices of a mesh.
  void run(const kernel::Vertex* vertices, int count);

  RowOperand output(int index) const { return operandOf(schedule_.tape.outputs[index]); }

 private:
  /// A node, with all its addresses worked out.
  struct Step {
    const Node* node;
    /// Null for a leaf or a Sample.
    RowOperation operation;
    std::array<RowOperand, 3> operands;
    float* result;
    bool isRow;
  };

  float* rowOf(std::uint32_t node) const;
  RowOperand operandOf(std::uint32_t node) const;
  /// Any step but a coordinate or a voxel.
  void compute(const Step& step, int count) const;

  const TapeSchedule& schedule_;
  const kernel::Inputs& inputs_;
  HostArray<float> memory_;
  float* registers_;
  std::array<std::vector<Step>, 3> stepsByPace_;
};

}  // namespace isoscope
