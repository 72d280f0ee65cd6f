#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>

#include "field/calculus.hpp"
#include "field/cuda_source.hpp"
#include "field/formula.hpp"
#include "field/formula_error.hpp"
#include "field/library.hpp"
#include "field/poles.hpp"

namespace isoscope::test {
namespace {

using std::numbers::pi;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr double kX = 0.3;
constexpr double kY = -0.7;
constexpr double kZ = 1.9;

// t is 0.5, and the parameters are 2, 3, 4 ...
kernel::Inputs usualInputs() {
  kernel::Inputs inputs{};
  inputs.uniforms[slot::kTime] = 0.5;
  for (int index = 0; index < 8; ++index)
    inputs.uniforms[slot::kFirstParameter + index] = 2.0F + static_cast<float>(index);
  return inputs;
}

double valueOfText(std::string_view text, glm::dvec3 point = {kX, kY, kZ}) {
  return valueAt(Formula { text } -> tape, usualInputs(), point);
}

void expectValues(std::initializer_list<std::pair<std::string_view, double>> cases) {
  for (const auto& [text, expected] : cases) {
    try {
      EXPECT_NEAR(valueOfText(text), expected, 1e-12) << text;
    } catch (const FormulaError& error) {
      ADD_FAILURE() << text << ": " << error.what();
    }
  }
}

std::string refusalOf(std::string_view text) {
  try {
    Formula{text};
  } catch (const FormulaError& error) {
    return error.what();
  }
  return "accepted";
}

std::string repeated(std::string_view piece, int count) {
  std::string text;
  for (int index = 0; index < count; ++index) text += piece;
  return text;
}

TEST(Language, OperatorsBindAsInMathematics) {
  expectValues({{"-x^2", -kX * kX},
                {"-x**2", -kX * kX},
                {"2^3^2", 512},
                {"2^-x", std::pow(2, -kX)},
                {"1-2-3", -4},
                {"8/4/2", 1},
                {"1+2*3", 7},
                {"--x", kX},
                {"x*-y", -kX * kY},
                {"y^3", kY * kY * kY},
                {"y^-2", 1 / kY / kY},
                {"y % 1", 0.3},
                {"[x+1]*(y)", 1.3 * kY},
                {"t", 0.5},
                {"(-8)^(1/3)", -2},
                {"y^(2/3)", std::cbrt(kY * kY)}});
}

TEST(Language, TakesWhatPeopleType) {
  expectValues({{"2x", 2 * kX},
                {"xy", kX * kY},
                {"xy^2", kX * kY * kY},
                {"3XYZ\u00b2", 3 * kX * kY * kZ * kZ},
                {"x\u00b2y\u207b\u00b9", kX * kX / kY},
                {"x\u00b9\u2070", std::pow(kX, 10)},
                {"\u22122\u03c0x", -2 * pi * kX},
                {"x\u00b7y\u00d7z\u00f72", kX * kY * kZ / 2},
                {"(x+1)(y+1)", 1.3 * 0.3},
                {"x(y+1)", kX * 0.3},
                {"SIN(X) + Cos(PI)", std::sin(kX) - 1},
                {"sin x cos y + sin 2z", std::sin(kX) * std::cos(kY) + std::sin(2 * kZ)},
                {"sin 2(x+y)", std::sin(2 * (kX + kY))},
                {"sin\u00b2x + cos^2(x)", 1},
                {"sin(x)^2", std::pow(std::sin(kX), 2)},
                {"\u221a(x+1) + \u221az", std::sqrt(1.3) + std::sqrt(kZ)},
                {"2|y| + ||x| - |z||", 1.4 + 1.6},
                {"1e-1 + .5 + 2E\u22121", 0.8},
                {"2e-x", 2 * std::numbers::e - kX},
                {"e^x", std::exp(kX)},
                {"\ufeffx\u00a0+\ty\r\n", kX + kY}});
}

TEST(Language, DefinitionsComeBeforeTheSurface) {
  expectValues({{"a = x + 1; b = a*a\n b - a", 1.3 * 1.3 - 1.3},
                {"a = 2\r\n\r\n-x^2 + a;\n", 2 - kX * kX},
                {"# ball\nx + // and\n y\n + z\n - 1", kX + kY + kZ - 1},
                {"a = min(x,\n y)\na", kY},
                {"x = 2x; x = x + 1; x", 1.6},
                {"X = 3x; X + x", 4 * kX},
                {"Radius = 2; RADIUS x", 2 * kX},
                {"R = 2; r = 3; R - r", -1},
                {"xy = 5; xy", 5},
                {"length = 3; length(x)", 3 * kX},
                {"\u03c6 = 2; r\u2080 = 3; \u03c6 r\u2080", 6},
                {"a = 1\nrepeat 3 {\n a = 2a\n repeat 2 { a = a + 1 }\n}\na", 22}});
}

TEST(Language, RelationsAreSignedFunctions) {
  expectValues({{"z = x + y", kZ - kX - kY},
                {"x == y", kX - kY},
                {"x == (y > 0 ? 1 : 2)", kX - 2},
                {"f = x - y", kX - kY},
                {"G(x, y, z) = x - y", kX - kY},
                {"x < 1 and 50y > 0", 0.7},
                {"x < 1", kX - 1},
                {"x \u2265 1", 1 - kX},
                {"x < 1 and y > 0", 0.7},
                {"x < 1 || y > 0", -0.7},
                {"not (0 < x < 2)", 0.3}});
  EXPECT_TRUE(Formula{"x = y"} -> isRelation);
  EXPECT_FALSE(Formula{"a = y; a"} -> isRelation);
}

TEST(Language, ATieIsOnTheSideThatTheOperatorNames) {
  EXPECT_GT(valueOfText("floor(x) < 0"), 0);
  EXPECT_LT(valueOfText("floor(x) <= 0"), 0);
  EXPECT_LT(valueOfText("not floor(x) > 0"), 0);
  EXPECT_GT(valueOfText("floor(x) > 0 and y < 0"), 0);
}

TEST(Language, ConditionsChoose) {
  expectValues({{"x < y ? 1 : z > 1 ? 2 : 3", 2},
                {"x == x ? 4 : 5", 4},
                {"if(x != y && !(z <= 0), 6, 7)", 6},
                {"(x > 0) + (y > 0) + (y < x < z)", 2},
                {"y < 0 ? 1 : sqrt(y)", 1}});
}

TEST(Language, FunctionsGiveTheirValues) {
  expectValues(
      {{"tan(x) + cot(x)", std::tan(kX) + 1 / std::tan(kX)},
       {"sec(x) - csc(x)", 1 / std::cos(kX) - 1 / std::sin(kX)},
       {"asin(x) - acos(y)", std::asin(kX) - std::acos(kY)},
       {"atan(z) + atan2(x, y)", std::atan(kZ) + std::atan2(kX, kY)},
       {"sinh(y) + 2cosh(y) + 3tanh(y)", std::sinh(kY) + 2 * std::cosh(kY) + 3 * std::tanh(kY)},
       {"asinh(y) + acosh(z) + atanh(x)", std::asinh(kY) + std::acosh(kZ) + std::atanh(kX)},
       {"log(z) + log2(z) + log10(z)", std::log(kZ) + std::log2(kZ) + std::log10(kZ)},
       {"cbrt(y) + pow(z, x)", std::cbrt(kY) + std::pow(kZ, kX)},
       {"length(x, y, z)", std::hypot(kX, kY, kZ)},
       {"sign(y) + 10sign(x) + sign(x - x)", 9},
       {"floor(y) + 10ceil(x) + 100round(y)", -91},
       {"fract(y) + mod(z, -1)", 0.2},
       {"min(z, x, y) + max(x, z, y)", kY + kZ},
       {"smin(x, x, 0.4) + smin(x, z, 0.4) + smin(y, x, 0)", 0.2 + kX + kY},
       {"smax(x, x, 0.4)", 0.4},
       {"mix(x, z, 0.25) + clamp(z, 0, 1)", 1.7},
       {"step(0, x) + smoothstep(0, 0.6, x)", 1.5}});
  EXPECT_TRUE(std::isnan(valueOfText("min(sqrt(y), 1)")));
  EXPECT_TRUE(std::isnan(valueOfText("max(1, sqrt(y))")));
}

TEST(Language, NoiseIsSmoothAndCentredOnZero) {
  const Formula noise{"noise(x, y, z)"};
  double sum = 0;
  double squares = 0;
  for (int index = 0; index < 4000; ++index) {
    const glm::dvec3 point{index % 20 - 10, (index / 20 % 20 - 10) * 0.77, index * 0.0137};
    const double value = valueAt(noise->tape, {}, point - 1e-9);
    ASSERT_NEAR(value, valueAt(noise->tape, {}, point + 1e-9), 1e-7);
    ASSERT_LE(std::abs(value), 1);
    sum += value;
    squares += value * value;
  }
  EXPECT_NEAR(sum / 4000, 0, 0.02);
  EXPECT_GT(std::sqrt(squares / 4000), 0.12);
}

TEST(Language, UnknownNamesAreParameters) {
  const Formula formula{"Radius x + k2 - radius + step"};
  EXPECT_THAT(formula->parameters, ElementsAre("Radius", "k2", "step"));
  EXPECT_THAT(formula->notes, IsEmpty());
  EXPECT_THAT(Formula{"(x - R)^2 - r^2"} -> parameters, ElementsAre("R", "r"));
  EXPECT_TRUE(Formula{"x + T"}.readsTime());
  EXPECT_TRUE(Formula{"V - 1"}.readsVolume());
  EXPECT_FALSE(Formula{"a = v t; x"}.readsVolume());
}

TEST(Language, SaysHowItReadWhatIsAmbiguous) {
  for (const auto& [text, note] : {std::pair{"1/2x", "(a/b)*c"},
                                   {"e^2x", "(a^b)*c"},
                                   {"sinx", "did you mean sin(x)?"},
                                   {"x2 + y", "did you mean x^2?"},
                                   {"ax", "did you mean a*x?"},
                                   {"R = 1; r x", "r is taken to be R"},
                                   {"R x + r", "two parameters"},
                                   {"z = x\n- 0.5", "z is defined but not used"},
                                   {"|2|x|-1|", "to nest them"},
                                   {"x^(2/e)", "Euler"}}) {
    EXPECT_THAT(Formula { text } -> notes, ElementsAre(HasSubstr(note))) << text;
  }
  EXPECT_THAT(Formula{"x^2y + x/2*y + 2\u00b2x"} -> notes, IsEmpty());
}

TEST(Language, AnErrorHasItsPlaceAndARemedy) {
  for (const auto& [text, message] :
       {std::pair{"x + sine(x)", "column 5: there is no function sine; did you mean sin?"},
        {"cosine(x)", "did you mean cos?"},
        {"x\u00b2 \u2212 sqtr(y)", "column 6: there is no function sqtr; did you mean sqrt?"},
        {"xsin(y)", "did you mean x*sin?"},
        {"a(x + 1)", "write a*(...)"},
        {"a = 1\nx + * y", "line 2, column 5: a value is missing"},
        {"2 * (x + 1", "column 5: this \"(\" is never closed"},
        {"(x]", "column 1: this \"(\" is never closed"},
        {"|x", "column 1: this \"|\" is never closed"},
        {"x)", "column 2: this bracket closes nothing"},
        {"x +  ", "column 4: the formula ends"},
        {" # nothing", "empty"},
        {"x - 0,5", "column 6: a comma only parts"},
        {"1.2.3", "column 4: an operator is missing"},
        {"x $ y", "column 3: \"$\" has no meaning"},
        {"x = y = z", "column 7: \"=\" cannot stand here"},
        {"x + 1; y", "column 1: only the last statement"},
        {"b = 2a; a = 3; b", "column 6: a is used before it is defined"},
        {"min(x)", "min takes 2 or more arguments, not 1"},
        {"sin(x, y)", "sin takes 1 argument, not 2"},
        {"sin + 1", "needs an argument"},
        {"sin\u207b\u00b9(x)", "like asin"},
        {"x > 0 ? 1", "expected \":\""},
        {"repeat x { a = 1 }; a", "expected a count"},
        {"repeat 2 { a = 1 }", "ends where a value is expected"},
        {"x^2 = 0.5 and z > 0", "column 5: an equation cannot be joined"},
        {"z > 0 and x = 1", "cannot be joined"},
        {"x == 1 || y == 1", "cannot be joined"},
        {"(x > 0)|(y > 0)|(z > 0)", "join conditions with or"},
        {"x//0.25", "floor(a/b)"},
        {"x < 1, y < 1", "joined by and"},
        {"float d = x; d", "no type"},
        {"np.sin(x)", "sin for np.sin"},
        {"length(vec3(x, y, z))", "no vectors"},
        {"1e39 x", "beyond single precision"}}) {
    EXPECT_THAT(refusalOf(text), HasSubstr(message)) << text;
  }
}

TEST(Language, RefusesWhatIsPastItsLimits) {
  EXPECT_THAT(refusalOf("x" + repeated("+x", 9000)), HasSubstr("16,384 bytes"));
  EXPECT_THAT(refusalOf("x" + repeated("+x", 3000)), HasSubstr("2,000 operations"));
  EXPECT_THAT(refusalOf(repeated("x", 16000)), HasSubstr("2,000 operations"));
  EXPECT_THAT(refusalOf(repeated("repeat 100 {", 9) + "a = 1" + repeated("}", 9) + "a"),
              HasSubstr("too long"));
  for (const char* opening : {"(", "sin ", "x^", "not ", "abs(", "x?x:", "|", "repeat 1 {"}) {
    EXPECT_THAT(refusalOf(repeated(opening, 1500) + "x"), HasSubstr("limit is 64")) << opening;
  }
  std::string many = "x";
  for (int index = 0; index < 33; ++index) many += " + p" + std::to_string(index);
  EXPECT_THAT(refusalOf(many), HasSubstr("32 parameters"));
  EXPECT_EQ(valueOfText(repeated("(", 60) + "x" + repeated(")", 60)), kX);
}

TEST(Language, AnyTextIsAFormulaOrAnErrorWithinIt) {
  const std::vector<std::string> pieces{
      "x",   "yz",      "a",    "2",  ".",      "e",      "(",    ")",      "|", "^", "-",
      "*",   "=",       ";",    "\n", ",",      "<",      "?",    ":",      "{", "}", "sin",
      "min", "repeat ", "not ", " ",  "\u00b2", "\u207b", "\xE2", "\u221a", "#"};
  std::mt19937 random{5};
  int accepted = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string text;
    for (auto length = random() % 8; length > 0; --length) text += pieces[random() % pieces.size()];
    try {
      accepted += static_cast<int>(Formula { text } -> tape.outputs.size());
    } catch (const FormulaError& error) {
      ASSERT_LE(error.offset(), text.size()) << text;
    }
  }
  EXPECT_GT(accepted, 500);
}

TEST(Calculus, EveryFunctionsGradientIsItsSlope) {
  std::vector<std::string> texts{"x/y",      "z^x", "x^1.7", "y^(2/3)", "x < y ? sqrt(y) : xz",
                                 "|y| % 0.3"};
  for (const LibraryFunction& function : libraryFunctions()) {
    const std::array<std::string, 4> arguments{function.name == "acosh" ? "z + xy" : "0.4 + xyz/2",
                                               ", xz", ", z + y", ", x - y"};
    std::string text = std::string{function.name} + "(";
    for (int index = 0; index < std::min(function.most, 4); ++index) text += arguments.at(index);
    texts.push_back(text + ")");
  }
  for (const std::string& text : texts) {
    Tape slope = surfaceTapes(Formula { text } -> tape).slope;
    const auto outputs = slope.outputs;
    for (int axis = 0; axis < 3; ++axis) {
      const glm::dvec3 point{kX, kY, kZ};
      glm::dvec3 step{0};
      step[axis] = 1e-6;
      slope.outputs = {outputs[axis + 1]};
      EXPECT_NEAR(valueAt(slope, usualInputs(), point),
                  (valueOfText(text, point + step) - valueOfText(text, point - step)) / 2e-6, 1e-6)
          << text;
    }
  }
}

TEST(Poles, AreToldFromRootsAndJumps) {
  const auto hasPole = [](std::string_view text) {
    return findPole(
               Formula { text } -> tape, usualInputs(), {glm::dvec3{-1}, glm::dvec3{1}}, 0)
        .has_value();
  };
  for (const char* text : {"1/x", "tan(3y) - x", "z = 1/(x - 0.3)", "(x + y)^-3"}) {
    EXPECT_TRUE(hasPole(text)) << text;
  }
  for (const char* text :
       {"x/(2 + y)", "1/(x^2 + y^2 + z^2) - 4", "x/|x|", "1/x^2 - 9", "x^(1/3)"}) {
    EXPECT_FALSE(hasPole(text)) << text;
  }
}

TEST(CudaSource, HoldsNoneOfTheUsersText) {
  const auto sourceOf = [](std::string_view text) {
    const FieldTapes tapes = surfaceTapes(Formula { text } -> tape);
    return fillSource(tapes.value) + shadeSource(tapes.slope);
  };
  EXPECT_EQ(sourceOf("asm = __syncthreads x # */ while (true);\nasm + y"),
            sourceOf("a = b*x; a+y"));
  EXPECT_NE(sourceOf("x + y"), sourceOf("x - y"));
}

}  // namespace
}  // namespace isoscope::test
