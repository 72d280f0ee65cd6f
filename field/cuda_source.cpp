#include "field/cuda_source.hpp"

#include <fmt/core.h>

#include <bit>

#include "field/kernel_text.hpp"

namespace isoscope {
namespace {

// Inlining these would take the compiler milliseconds at each use, and gains little.
constexpr std::string_view kSlowFunctions = R"(
SLOW float sine(float a) { return sinf(a); }
SLOW float cosine(float a) { return cosf(a); }
SLOW float arcSine(float a) { return asinf(a); }
SLOW float arcCosine(float a) { return acosf(a); }
SLOW float hyperbolicTangent(float a) { return tanhf(a); }
SLOW float logarithm(float a) { return logf(a); }
SLOW float angle(float a, float b) { return atan2f(a, b); }
SLOW float power(float a, float b) { return powf(a, b); }
SLOW float quotient(float a, float b) { return a / b; }
SLOW float root(float a) { return sqrtf(a); }
SLOW float sampled(const Scan& scan, float i, float j, float k) { return sample(scan, i, j, k); }
)";

// With {0}, {1} and {2} for the operands.
std::string_view patternOf(Op op) {
  switch (op) {
    case Op::Voxel:
      return "voxel(inputs.scan, i, j, k)";
    case Op::Negate:
      return "-n{0}";
    case Op::Abs:
      return "fabsf(n{0})";
    case Op::Sqrt:
      return "root(n{0})";
    case Op::Floor:
      return "floorf(n{0})";
    case Op::Sin:
      return "sine(n{0})";
    case Op::Cos:
      return "cosine(n{0})";
    case Op::Asin:
      return "arcSine(n{0})";
    case Op::Acos:
      return "arcCosine(n{0})";
    case Op::Tanh:
      return "hyperbolicTangent(n{0})";
    case Op::Exp:
      return "expf(n{0})";
    case Op::Log:
      return "logarithm(n{0})";
    case Op::Add:
      return "n{0} + n{1}";
    case Op::Subtract:
      return "n{0} - n{1}";
    case Op::Multiply:
      return "n{0} * n{1}";
    case Op::Divide:
      return "quotient(n{0}, n{1})";
    case Op::Min:
      return "least(n{0}, n{1})";
    case Op::Max:
      return "greatest(n{0}, n{1})";
    case Op::Less:
      return "n{0} < n{1}";
    case Op::LessOrEqual:
      return "n{0} <= n{1}";
    case Op::Equal:
      return "n{0} == n{1}";
    case Op::Atan2:
      return "angle(n{0}, n{1})";
    case Op::Power:
      return "power(n{0}, n{1})";
    case Op::Hash:
      return "hash(n{0}, n{1})";
    case Op::Select:
      return "n{0} != 0 ? n{1} : n{2}";
    default:
      return "sampled(inputs.scan, n{0}, n{1}, n{2})";
  }
}

// Unless the grid `isAligned`, each coordinate takes all three indices.
std::string lineFor(const Tape& tape, std::size_t index, bool isAligned) {
  const Node& node = tape.nodes[index];
  std::string value;
  if (node.op == Op::Constant) {
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(node.value));
    value = fmt::format("__uint_as_float({}u)", bits);
  } else if (node.op == Op::Uniform) {
    value = fmt::format("inputs.uniforms[{}]", static_cast<int>(node.value));
  } else if (node.op <= Op::Z) {
    const int axis = static_cast<int>(node.op) - static_cast<int>(Op::X);
    value = isAligned
                ? fmt::format("inputs.indexToWorld[{0}][3] + inputs.indexToWorld[{0}][{0}] * {1}",
                              axis, "ijk"[axis])
                : fmt::format("worldAlong(inputs, {}, i, j, k)", axis);
  } else {
    value = fmt::format(fmt::runtime(patternOf(node.op)), node.all[0], node.all[1], node.all[2]);
  }
  return fmt::format("const float n{} = {};\n", index, value);
}

std::string prelude() {
  return fmt::format("{}\nusing namespace isoscope::kernel;\n#define SLOW static __noinline__{}",
                     embedded::kKernelText[0].text, kSlowFunctions);
}

}  // namespace

std::string fillSource(const Tape& value) {
  const bool isAligned = !value.has(Op::Voxel) && !value.has(Op::Sample);
  const auto variesWithK = value.dependence({isAligned ? 0U : 1U, isAligned ? 0U : 1U, 1});
  std::string once;
  std::string forEachRow;
  for (std::size_t index = 0; index < value.nodes.size(); ++index) {
    (variesWithK[index] != 0 ? forEachRow : once) += lineFor(value, index, isAligned);
  }
  return fmt::format(R"({0}
extern "C" __global__ void __launch_bounds__(256)
fill(const __grid_constant__ Inputs inputs, const Rows rows) {{
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const long long across = blockIdx.y * blockDim.y + threadIdx.y;
  if (i >= rows.dims[0]) return;
  #pragma unroll 1
  for (long long row = rows.firstJ + across * rows.step; row < rows.dims[1];
       row += 1LL * gridDim.y * blockDim.y * rows.step) {{
    const int j = row;
    {1}
    #pragma unroll 1
    for (long long count = 1LL * blockIdx.z * {4};; ++count) {{
      const long long slice = rows.firstK + count * rows.step;
      if (slice >= rows.dims[2]) break;
      const int k = slice;
      {2}
      rows.samples[(slice * rows.dims[1] + j) * rows.rowLength + i] = n{3};
      if (count % {4} == {4} - 1) count += (gridDim.z - 1) * {4};
    }}
  }}
}}
)",
                     prelude(), once, forEachRow, value.outputs[0], kRowsPerThread);
}

std::string shadeSource(const Tape& slope) {
  std::string lines;
  for (std::size_t index = 0; index < slope.nodes.size(); ++index) {
    lines += lineFor(slope, index, true);
  }
  const auto& outputs = slope.outputs;
  return fmt::format(R"({}
extern "C" __global__ void __launch_bounds__(256)
shade(const __grid_constant__ Inputs inputs, const Extraction extraction, Vertex* vertices,
      long long count) {{
  const long long index = 1LL * blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  Vertex vertex = vertices[index];
  const double i = vertex.position[0], j = vertex.position[1], k = vertex.position[2];
  {}
  const float gradient[3] = {{n{}, n{}, n{}}};
  vertex.normal = normalOf(vertex, n{}, gradient, inputs, extraction);
  vertices[index] = vertex;
}}
)",
                     prelude(), lines, outputs[1], outputs[2], outputs[3], outputs[0]);
}

}  // namespace isoscope
