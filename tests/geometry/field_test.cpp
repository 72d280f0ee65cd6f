// Formulas on each backend: their samples, their normals and their sheets.
#include <fmt/core.h>
#include <hwy/targets.h>

#include "cpu/cpu_backend.hpp"
#include "field/calculus.hpp"
#include "field/presets.hpp"
#include "geometry/field_sampler.hpp"
#include "tests/geometry/backend_test.hpp"

namespace isoscope::test {
namespace {

std::string randomFormula(std::mt19937& random, int depth) {
  constexpr std::array kLeaves{"x", "y", "z", "x", "y", "z", "t", "a", "0.5", "3", "0"};
  constexpr std::array kForms{
      "({0}+{1})",      "({0}-{1})",    "({0}*{1})",      "({0}/{1})",      "(-{0})",
      "abs({0})",       "sqrt({0})",    "floor({0})",     "sin(9*{0})",     "cos({0})",
      "asin({0})",      "acos({0})",    "tanh({0})",      "exp({0})",       "log({0})",
      "min({0},{1})",   "max({0},{1})", "({0}<{1})",      "({0}<={1})",     "({0}=={1})",
      "atan2({0},{1})", "pow({0},{1})", "noise({0},{1})", "if({0},{1},{2})"};
  if (depth == 0) return kLeaves.at(random() % kLeaves.size());
  const std::array parts{randomFormula(random, depth - 1), randomFormula(random, depth - 1),
                         randomFormula(random, 0)};
  return fmt::format(fmt::runtime(kForms.at(random() % kForms.size())), parts[0], parts[1],
                     parts[2]);
}

// In float like the backends, with every function's result off by `error` of its size.
float plainValueAt(const Tape& tape, const kernel::Inputs& inputs, glm::ivec3 at, float error) {
  std::vector<float> values;
  for (const auto& [op, operands, value] : tape.nodes) {
    if (op <= Op::Uniform) {
      values.push_back(op == Op::Constant ? static_cast<float>(value)
                                          : inputs.uniforms[static_cast<int>(value)]);
    } else if (op <= Op::Z) {
      values.push_back(kernel::worldAlong(inputs, static_cast<int>(op) - static_cast<int>(Op::X),
                                          at.x, at.y, at.z));
    } else {
      const bool isExact = (op < Op::Sin || op > Op::Log) && op != Op::Atan2 && op != Op::Power;
      const float sign = values.size() % 3 == 0 ? -1 : 1;
      values.push_back(resultOf(op, values[operands[0]], values[operands[1]], values[operands[2]]) *
                       (isExact ? 1 : 1 + sign * error));
    }
  }
  return values[tape.outputs[0]];
}

bool areNear(float value, float other, float tolerance) {
  return value == other || (std::isnan(value) && std::isnan(other)) ||
         std::abs(value - other) <= tolerance * (1 + std::min(std::abs(value), std::abs(other)));
}

// Returns at how many samples rounding cannot tip the result, and so it was compared.
int expectPlainSamples(const Backend& backend, const Field& field) {
  const auto program = backend.compile({field.formula->tape});
  Progress progress;
  const Volume volume = evaluate(backend, *program, field, progress)->download();
  const FieldSampler sampler{*program, field.formula, field.values, volume.info.grid, nullptr};
  int compared = 0;
  for (int index = 0; index < countOf(field.resolution); ++index) {
    const glm::ivec3 at = coordinatesOf(index, field.resolution);
    const auto plain = [&](float error) {
      return plainValueAt(field.formula->tape, sampler.inputs(), at, error);
    };
    if (!areNear(plain(0), plain(4e-6F), 1e-4F) || !areNear(plain(0), plain(-4e-6F), 1e-4F))
      continue;
    ++compared;
    if (!areNear(volume.samples<float>()[index], plain(0), 2e-4F)) {
      ADD_FAILURE() << field.formula->text << " at sample " << index << " is "
                    << volume.samples<float>()[index] << ", not " << plain(0);
      break;
    }
  }
  return compared;
}

void expectRandomFormulas(const Backend& backend, int count) {
  std::mt19937 random{7};
  int compared = 0;
  const glm::ivec3 dims{19, 5, 11};
  for (int round = 0; round < count; ++round) {
    compared += expectPlainSamples(backend, {Formula{"0 + " + randomFormula(random, 1 + round % 4)},
                                             dims,
                                             {{-1.5, -1, -0.4}, {3, 1, 1.3}},
                                             {{{"a", {-2}}}, 0.75}});
  }
  EXPECT_GT(compared, 0.9 * count * static_cast<double>(countOf(dims)));
}

// A field, or its sheet, made the way the pipeline makes it.
Mesh meshOfField(const Backend& backend, const Field& field, Level level,
                 const std::optional<View>& view = {}, bool isThroughHost = false) {
  const bool isSheet = field.values.sheet > 0;
  const FieldTapes tapes =
      isSheet ? sheetTapes(field.formula->tape) : surfaceTapes(field.formula->tape);
  const auto program = isThroughHost ? throughHost(makeCpuBackend()->compile(tapes), backend)
                                     : backend.compile(tapes);
  const auto volume = backend.allocate(field.info());
  FieldSampler sampler{*program, field.formula, field.values, volume->info().grid, nullptr};
  sampler.setSheetLevel(level.value);
  const View part = view.value_or(View::whole(field.resolution));
  Progress progress;
  sampler.fill(*volume, part, progress);
  const auto resident = backend.makeMesh();
  sampler.extract(*backend.makeExtractor(ExtractorKind::Bitplane, Welding::Needed), *volume, part,
                  isSheet ? Level{0, Inside::Below} : level, *resident, progress);
  Mesh mesh;
  resident->moveTo(mesh);
  return mesh;
}

glm::dvec3 worldOf(const Field& field, const Vertex& vertex) {
  return field.info().grid.indexToWorld * glm::dvec4{vertex.position, 1};
}

glm::dvec3 worldNormalOf(const Field& field, const Vertex& vertex) {
  return glm::normalize(normalTransform(field.info().grid.indexToWorld) * normalOf(vertex));
}

TEST_P(OnEachBackend, RandomFormulasGiveWhatPlainArithmeticDoes) {
  expectRandomFormulas(backend(), 160);
}

TEST(CpuFormulas, AreTheSameWithEveryInstructionSet) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(hwy::TargetName(target));
    expectRandomFormulas(*makeCpuBackend(), 100);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(CpuFormulas, CanBeCancelledPartWay) {
  Progress progress{[&](const Progress::State& /*state*/) { progress.cancel(); }};
  const Field field{Formula{"x"}, glm::ivec3{400}};
  const auto backend = makeCpuBackend();
  EXPECT_THROW(evaluate(*backend, *backend->compile({field.formula->tape}), field, progress),
               Cancelled);
  EXPECT_LT(progress.state().fraction, 0.5);
}

TEST_P(OnEachBackend, FormulasHoldFarFromZeroAndOnLongAxes) {
  for (const char* text :
       {"sin(x) + y", "exp(x/1000)", "exp(-x^2)", "|x|^(20z)", "tanh(x^7)", "z", "a"}) {
    const Field field{Formula{text}, {601, 2, 3}, {{-1e5, 0, -1}, {1e5, 1, 1}}};
    EXPECT_GT(expectPlainSamples(backend(), field), 1000) << text;
  }
  for (const glm::ivec3 dims : {glm::ivec3{2, 2, 600'000}, glm::ivec3{33, 270'000, 2}}) {
    const Volume volume = evaluate({Formula{"y + z + 0x"}, dims})->download();
    EXPECT_EQ(volume.samples<float>().back(), 2);
    EXPECT_NEAR(volume.samples<float>()[countOf(dims) - dims.x - 1], dims.y == 2 ? 0 : 2, 1e-4);
  }
}

TEST_P(OnEachBackend, NormalsAreTheFormulasGradient) {
  const Field field{Formula{"x^4 + 2y^4 + sin(3z)^2 + z^2"}, {12, 9, 16}};
  for (const Inside inside : {Inside::Below, Inside::Above}) {
    const Mesh mesh = meshOfField(backend(), field, {0.5, inside});
    ASSERT_TRUE(isClosed(mesh));
    for (const Vertex& vertex : mesh.vertices) {
      const glm::dvec3 p = worldOf(field, vertex);
      const glm::dvec3 gradient{4 * std::pow(p.x, 3), 8 * std::pow(p.y, 3),
                                3 * std::sin(6 * p.z) + 2 * p.z};
      ASSERT_LT(glm::distance(worldNormalOf(field, vertex),
                              glm::normalize(inside == Inside::Below ? gradient : -gradient)),
                1e-3);
    }
  }
}

TEST_P(OnEachBackend, CapsAndJumpsKeepTheirOwnNormals) {
  const Field slab{Formula{"x + y + z"}, glm::ivec3{9}};
  int onCaps = 0;
  for (const Vertex& vertex :
       meshOfField(backend(), slab, {0.1, Inside::Below}, capped(glm::ivec3{9})).vertices) {
    const glm::dvec3 normal = worldNormalOf(slab, vertex);
    const glm::dvec3 p = worldOf(slab, vertex);
    const bool isOnPlane = std::abs(p.x + p.y + p.z - 0.1) < 1e-3;
    onCaps += isOnPlane ? 0 : 1;
    ASSERT_NEAR(std::abs(normal.x + normal.y + normal.z), isOnPlane ? std::sqrt(3) : 1, 1e-4);
  }
  EXPECT_GT(onCaps, 100);
  const Field step{Formula{"x < 0.1 ? -9 + y + x : 9 + y + x"}, glm::ivec3{9}};
  for (const Vertex& vertex : meshOfField(backend(), step, {0, Inside::Below}).vertices) {
    ASSERT_GT(worldNormalOf(step, vertex).x, 0.99);
  }
}

TEST_P(OnEachBackend, ASheetHasItsThicknessWhateverTheSlope) {
  for (const char* text :
       {"x^2 + y^2 + z^2 - 0.36", "1e4 (0.36 - xx - yy - zz)", "0.36/(xx + yy + zz) - 1"}) {
    const Field field{
        .formula = Formula{text}, .resolution = {65, 49, 57}, .values = {.sheet = 0.2}};
    const Mesh mesh = meshOfField(backend(), field, {0});
    ASSERT_TRUE(isClosed(mesh)) << text;
    int inner = 0;
    for (const Vertex& vertex : mesh.vertices) {
      const glm::dvec3 p = worldOf(field, vertex);
      const bool isInner = glm::length(p) < 0.6;
      inner += isInner ? 1 : 0;
      ASSERT_NEAR(glm::length(p), isInner ? 0.5 : 0.7, 0.002) << text;
      ASSERT_NEAR(glm::dot(worldNormalOf(field, vertex), glm::normalize(p)), isInner ? -1 : 1,
                  1e-4);
    }
    EXPECT_NEAR(inner / static_cast<double>(mesh.vertices.size()), 25.0 / (25 + 49), 0.02);
  }
}

TEST_P(OnEachBackend, VIsTheVolumeInRealUnitsAndItsOwnGrid) {
  for (const SampleType type : kSampleTypes) {
    const glm::ivec3 dims{37, 4, 5};
    Volume scan = visitSampleType(type, [&]<class T>(T) {
      return volumeOf<T>(dims, [](glm::ivec3 at) {
        return at.x + 10 * at.y - (std::is_signed_v<T> ? at.z : -at.z);
      });
    });
    const bool isSigned = visitSampleType(type, []<class T>(T) { return std::is_signed_v<T>; });
    scan.info.scale = {-2, 7};
    scan.info.grid.indexToWorld = {{0, 2, 0, 0}, {1, 0, 1, 0}, {0, 0.5, 3, 0}, {5, 6, 7, 1}};
    const auto resident = backend().upload(std::move(scan));
    const Field field{Formula{"v + x + 10y + 100z"}};
    const FieldTapes tapes = surfaceTapes(field.formula->tape);
    for (const auto& program :
         {backend().compile(tapes), throughHost(makeCpuBackend()->compile(tapes), backend())}) {
      const auto volume = backend().allocate(field.info(&resident->info()));
      Progress progress;
      FieldSampler{*program, field.formula, {}, volume->info().grid, resident.get()}.fill(
          *volume, View::whole(dims), progress);
      const Volume result = volume->download();
      for (int index = 0; index < countOf(dims); ++index) {
        const glm::ivec3 at = coordinatesOf(index, dims);
        const glm::dvec3 p = result.info.grid.indexToWorld * glm::dvec4{at, 1};
        ASSERT_EQ(
            result.samples<float>()[index],
            7 - 2 * (at.x + 10 * at.y + (isSigned ? -at.z : at.z)) + p.x + 10 * p.y + 100 * p.z);
      }
    }
  }
}

TEST_P(OnEachBackend, TheHostCanEvaluateForABackendAndAPreviewNeedsOnlyItsRows) {
  const Field field{Formula{"x^2 + 2y^2 + 3z^2"}, {41, 38, 35}};
  const View view{{2, 4, 5}, {40, 38, 33}, 3};
  const Mesh own = meshOfField(backend(), field, {0.4, Inside::Below}, view);
  ASSERT_TRUE(isClosed(own));
  EXPECT_TRUE(isSameSurface(own, meshOfField(backend(), field, {0.4, Inside::Below}, view, true)));
  EXPECT_NEAR(enclosedVolumeOf(own),
              enclosedVolumeOf(extract(*evaluate(field), {0.4, Inside::Below}, view)), 1e-9);
}

TEST_P(OnEachBackend, EveryPresetShowsASurface) {
  for (auto [name, field] : allPresets()) {
    if (field.formula.readsVolume()) continue;
    field.resolution = glm::ivec3{33};
    const Level level{field.level.value_or(0),
                      field.isSolidAbove == true ? Inside::Above : Inside::Below};
    const Mesh mesh = meshOfField(backend(), field, level, capped(field.resolution));
    EXPECT_TRUE(isClosed(mesh)) << name;
    EXPECT_GT(enclosedVolumeOf(mesh), 0.005 * 32 * 32 * 32) << name;
    EXPECT_LT(enclosedVolumeOf(mesh), 0.55 * 32 * 32 * 32) << name;
  }
}

}  // namespace
}  // namespace isoscope::test
