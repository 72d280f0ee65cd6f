#include "field/field_file.hpp"

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "field/presets.hpp"

namespace isoscope::test {
namespace {

using testing::HasSubstr;

TEST(FormulaFile, Version1HasTheseSettings) {
  const Field field = fieldFromText(
      "@isoscope 1\n@title Wavy ball\n@bounds -1 2 -3 4 -5 6\n@resolution 7x8x9\n@level 0.25\n"
      "@highest-level 3\n@inside above\n@time 1.5\n@sheet 0.1\n@param a 0.5 0 4\n\nx - a b\n");
  const Field expected{Formula{"x - a b"},
                       {7, 8, 9},
                       {{-1, -3, -5}, {2, 4, 6}},
                       {{{"a", {0.5, 0, 4}}}, 1.5, 0.1},
                       "Wavy ball",
                       0.25,
                       true,
                       3};
  EXPECT_EQ(field, expected);
}

TEST(FormulaFile, WhatIsWrittenReadsBack) {
  for (const Preset& preset : allPresets()) {
    Field field = preset.field;
    field.values.time = 1.0 / 3;
    field.bounds.low.y -= 1e-7;
    EXPECT_EQ(fieldFromText(textOfField(field)), field) << preset.name;
  }
  const Field titled{.formula = Formula{"x"}, .title = "two\n@level 5"};
  EXPECT_FALSE(fieldFromText(textOfField(titled)).level.has_value());
}

TEST(FormulaFile, LoadsAsPeopleSaveIt) {
  const Field clean = fieldFromText("@bounds -2 2\n@param a 3\n@inside below\nb = a\nx - b");
  for (const char* text :
       {"\ufeff@bounds -2 2\r\n@param a 3\r\n@inside below\r\n\r\nb = a\r\nx - b\r\n\r\n",
        "b = a\rx - b\r @BOUNDS\t\u22122, 2 # both ends\r@Param A = 3.0\r@inside Below"}) {
    EXPECT_EQ(fieldFromText(text), clean);
  }
  EXPECT_EQ(fieldFromText("x + y"), Field{Formula{"x + y"}});
}

TEST(FormulaFile, ARefusalNamesTheLine) {
  for (const auto& refusal : std::vector<std::pair<std::string, std::string>>{
           {"@level 1\n\na = 1\n@time 2\nsine(x)", "line 5, column 1: there is no function sine"},
           {"x\n@bound 0 1", "line 2: @bound: there is no such setting; did you mean bounds?"},
           {"@level 0,5\nx", "line 1: @level: expected 1 number, with a point"},
           {"@bounds 1 0\nx", "low end"},
           {"@resolution 1\nx", "from 2"},
           {"@param raduis 2\nx - radius", "did you mean radius?"},
           {"@isoscope 2\n{x}", "version 2"},
           {"@level 1", "no formula"},
           {std::string{"x\0+\0", 4}, "UTF-16"},
           {std::string(40000, ' '), "32,768 bytes"}}) {
    EXPECT_THAT([&] { fieldFromText(refusal.first); },
                testing::ThrowsMessage<InputError>(HasSubstr(refusal.second)));
  }
}

TEST(Presets, AreFoundByAnySpellingAndLeaveNothingOpen) {
  for (const char* name : {"schwarz-p", "Schwarz P", "SCHWARZ_P", "schwarzp"}) {
    EXPECT_EQ(findPreset(name), &presetNamed("schwarz-p"));
  }
  EXPECT_EQ(findPreset("-torus"), nullptr);
  for (const auto& [name, field] : allPresets()) {
    EXPECT_THAT(field.formula->notes, testing::IsEmpty()) << name;
    EXPECT_EQ(field.values.parameters.size(), field.formula->parameters.size()) << name;
    EXPECT_TRUE(field.level && field.isSolidAbove) << name;
  }
}

}  // namespace
}  // namespace isoscope::test
