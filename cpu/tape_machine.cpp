#include "cpu/tape_machine.hpp"

#include <algorithm>

#include "core/portable.hpp"

namespace isoscope {
namespace {

// A vector more than the width keeps the registers' starts in different sets of the cache.
constexpr int kRegisterLength = TapeMachine::kWidth + kWidestVector;

TapeSchedule::Pace paceOf(unsigned dependence) {
  if ((dependence & TapeSchedule::kJ) != 0) return TapeSchedule::Pace::Row;
  return (dependence & TapeSchedule::kK) != 0 ? TapeSchedule::Pace::Slice
                                              : TapeSchedule::Pace::Piece;
}

int axisOf(Op op) { return static_cast<int>(op) - static_cast<int>(Op::X); }
bool isCoordinate(Op op) { return op >= Op::X && op <= Op::Z; }
int padded(int count) { return divideRoundingUp(count, kWidestVector) * kWidestVector; }

}  // namespace

TapeSchedule::TapeSchedule(const Tape& given, std::array<unsigned, 3> ofCoordinates)
    : tape(given), dependence(given.dependence(ofCoordinates)), registerOf(given.nodes.size()) {
  const auto count = static_cast<std::uint32_t>(tape.nodes.size());
  std::vector<std::uint32_t> lastReader(count);
  for (std::uint32_t index = 0; index < count; ++index) {
    for (const std::uint32_t operand : tape.nodes[index].operands()) lastReader[operand] = index;
  }
  for (const std::uint32_t output : tape.outputs) lastReader[output] = count;

  // Only the steps of every row share registers: the others' results have to last.
  const auto isBrief = [&](std::uint32_t index) { return paceOf(dependence[index]) == Pace::Row; };
  std::vector<int> free;
  for (std::uint32_t index = 0; index < count; ++index) {
    stepsByPace.at(static_cast<int>(paceOf(dependence[index]))).push_back(index);
    if (isBrief(index) && !free.empty()) {
      registerOf[index] = free.back();
      free.pop_back();
    } else {
      registerOf[index] = registerCount++;
    }
    for (const std::uint32_t operand : tape.nodes[index].operands()) {
      if (lastReader[operand] != index || !isBrief(operand)) continue;
      free.push_back(registerOf[operand]);
      lastReader[operand] = count;  // it may be an operand twice
    }
  }
}

TapeMachine::TapeMachine(const TapeSchedule& schedule, const kernel::Inputs& inputs)
    : schedule_(schedule),
      inputs_(inputs),
      memory_(static_cast<std::size_t>(schedule.registerCount) * kRegisterLength,
              "evaluating the formula"),
      registers_(memory_.data()) {
  const TapeKernels kernels = tapeKernels();
  for (std::size_t pace = 0; pace < stepsByPace_.size(); ++pace) {
    for (const std::uint32_t index : schedule.stepsByPace.at(pace)) {
      const Node& node = schedule.tape.nodes[index];
      const bool isPlain = !node.operands().empty() && node.op != Op::Sample;
      stepsByPace_.at(pace).push_back(
          {&node,
           isPlain ? kernels.operationFor(node.op) : nullptr,
           {operandOf(node.all[0]), operandOf(node.all[1]), operandOf(node.all[2])},
           rowOf(index),
           operandOf(index).indexMask != 0});
    }
  }
}

float* TapeMachine::rowOf(std::uint32_t node) const {
  return registers_ + std::ptrdiff_t{schedule_.registerOf[node]} * kRegisterLength;
}

RowOperand TapeMachine::operandOf(std::uint32_t node) const {
  return {rowOf(node), (schedule_.dependence[node] & TapeSchedule::kI) != 0 ? ~0 : 0};
}

void TapeMachine::compute(const Step& step, int count) const {
  const int length = step.isRow ? padded(count) : kWidestVector;
  if (step.operation != nullptr) {
    step.operation(step.operands.data(), step.result, length);
    return;
  }
  const Node& node = *step.node;
  if (node.op != Op::Sample) {
    std::fill_n(step.result, length,
                node.op == Op::Constant ? static_cast<float>(node.value)
                                        : inputs_.uniforms[static_cast<int>(node.value)]);
    return;
  }
  for (int x = 0; x < length; ++x) {
    const auto at = [&](int axis) {
      return step.operands.at(axis).values[x & step.operands.at(axis).indexMask];
    };
    step.result[x] = kernel::sample(inputs_.scan, at(0), at(1), at(2));
  }
}

// Beyond `count` the last point is repeated, so that the padding holds nothing slow to work on.
void TapeMachine::run(TapeSchedule::Pace pace, std::array<int, 3> first, int count) {
  const auto [i, j, k] = first;
  for (const Step& step : stepsByPace_.at(static_cast<int>(pace))) {
    const Op op = step.node->op;
    if (op != Op::Voxel && !isCoordinate(op)) {
      compute(step, count);
      continue;
    }
    float* row = step.result;
    const int length = step.isRow ? count : 1;
    if (op == Op::Voxel) {
      for (int x = 0; x < length; ++x) row[x] = kernel::voxel(inputs_.scan, i + x, j, k);
    } else {
      for (int x = 0; x < length; ++x)
        row[x] = kernel::worldAlong(inputs_, axisOf(op), i + x, j, k);
    }
    std::fill(row + length, row + padded(length), row[length - 1]);
  }
}

void TapeMachine::run(const kernel::Vertex* vertices, int count) {
  for (const std::vector<Step>& steps : stepsByPace_) {
    for (const Step& step : steps) {
      if (!isCoordinate(step.node->op)) {
        compute(step, count);
        continue;
      }
      for (int x = 0; x < count; ++x) {
        const auto& [i, j, k] = vertices[x].position;
        step.result[x] = kernel::worldAlong(inputs_, axisOf(step.node->op), i, j, k);
      }
      std::fill(step.result + count, step.result + padded(count), step.result[count - 1]);
    }
  }
}

}  // namespace isoscope
