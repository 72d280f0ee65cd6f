#include <algorithm>
#include <atomic>

#include "cpu/cpu_executor.hpp"
#include "cpu/cpu_parts.hpp"
#include "cpu/tape_machine.hpp"
#include "geometry/field_program.hpp"

namespace isoscope {
namespace {

class CpuFieldProgram final : public FieldProgram {
  using Pace = TapeSchedule::Pace;
  static constexpr int kWidth = TapeMachine::kWidth;

 public:
  explicit CpuFieldProgram(FieldTapes tapes) : tapes_(std::move(tapes)) {}

  void fill(const kernel::Inputs& inputs, const kernel::Rows& rows,
            Progress& progress) const override {
    std::array<unsigned, 3> ofCoordinates{};
    for (int axis = 0; axis < 3; ++axis) {
      for (int index = 0; index < 3; ++index) {
        if (inputs.indexToWorld[axis][index] != 0) ofCoordinates.at(axis) |= 1U << index;
      }
    }
    const TapeSchedule schedule{tapes_.value, ofCoordinates};
    const std::int64_t rowsInSlice = divideRoundingUp(rows.dims[1] - rows.firstJ, rows.step);
    const std::int64_t total =
        rowsInSlice * divideRoundingUp(rows.dims[2] - rows.firstK, rows.step);
    std::atomic<std::int64_t> done = 0;
    CpuExecutor::forRanges(total, kRowsAtOnce, [&](std::int64_t begin, std::int64_t end) {
      TapeMachine machine{schedule, inputs};
      for (; begin < end; begin += kRowsAtOnce) {
        const std::int64_t stop = std::min(begin + kRowsAtOnce, end);
        for (int i = 0; i < rows.dims[0]; i += kWidth) {
          progress.throwIfCancelled();
          fillPiece(machine, rows, rowsInSlice, i, begin, stop);
        }
        progress.advance(static_cast<double>(done += stop - begin) / static_cast<double>(total));
      }
    });
  }

  void shade(const kernel::Inputs& inputs, const kernel::Extraction& extraction,
             const MeshSpan& mesh, const Progress& progress) const override {
    constexpr unsigned kAll = TapeSchedule::kI | TapeSchedule::kJ;
    const TapeSchedule schedule{tapes_.slope, {kAll, kAll, kAll}};
    const auto count = static_cast<std::int64_t>(mesh.counts.vertices);
    CpuExecutor::forRanges(count, 16 * kWidth, [&](std::int64_t begin, std::int64_t end) {
      TapeMachine machine{schedule, inputs};
      const std::array results{machine.output(0), machine.output(1), machine.output(2),
                               machine.output(3)};
      std::array<kernel::Vertex, kWidth> piece{};
      for (; begin < end; begin += kWidth) {
        progress.throwIfCancelled();
        const auto length = static_cast<int>(std::min<std::int64_t>(kWidth, end - begin));
        std::memcpy(piece.data(), mesh.vertices + begin, length * sizeof(Vertex));
        machine.run(piece.data(), length);
        for (int x = 0; x < length; ++x) {
          const auto at = [&](int index) {
            return results[index].values[x & results[index].indexMask];
          };
          mesh.vertices[begin + x].normal =
              kernel::normalOf(piece[x], at(0), {at(1), at(2), at(3)}, inputs, extraction);
        }
      }
    });
  }

 private:
  // Enough to repay what is computed once for them all.
  static constexpr std::int64_t kRowsAtOnce = 128;

  static void fillPiece(TapeMachine& machine, const kernel::Rows& rows, std::int64_t rowsInSlice,
                        int i, std::int64_t begin, std::int64_t end) {
    const int count = std::min(kWidth, rows.dims[0] - i);
    const RowOperand result = machine.output(0);
    // A volume that no cache holds is not worth reading before it is written.
    const bool streams = std::int64_t{rows.dims[0]} * rows.dims[1] * rows.dims[2] > 1 << 22;
    const TapeKernels kernels = tapeKernels();
    machine.run(Pace::Piece, {i, 0, 0}, count);
    for (std::int64_t row = begin; row < end; ++row) {
      const int j = rows.firstJ + static_cast<int>(row % rowsInSlice) * rows.step;
      const int k = rows.firstK + static_cast<int>(row / rowsInSlice) * rows.step;
      if (row == begin || j == rows.firstJ) machine.run(Pace::Slice, {i, 0, k}, count);
      machine.run(Pace::Row, {i, j, k}, count);
      float* samples = rows.samples + (std::int64_t{k} * rows.dims[1] + j) * rows.rowLength + i;
      if (result.indexMask == 0) {
        std::fill_n(samples, count, result.values[0]);
      } else if (streams) {
        kernels.stream(result.values, samples, count);
      } else {
        std::copy_n(result.values, count, samples);
      }
    }
    kernels.flush();
  }

  FieldTapes tapes_;
};

}  // namespace

std::shared_ptr<const FieldProgram> compileForCpu(const FieldTapes& tapes) {
  return std::make_shared<CpuFieldProgram>(tapes);
}

}  // namespace isoscope
