#include "scene/options.hpp"

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "tests/support/fields.hpp"

namespace isoscope {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Options, BuildAFieldSceneInAnyOrder) {
  const Settings settings = settingsFrom("", {{"resolution", "8X9\u00d710"},
                                              {"iso", "\u22120.5"},
                                              {"bounds", "-1, 2,0,1,+3,4"},
                                              {"param", "PERIOD = 3"},
                                              {"time", "1.5"},
                                              {"sheet", "0.1"},
                                              {"field", "Gyroid"},
                                              {"iso", "1e-1"},
                                              {"view", "left"}});
  Field expected = test::presetAt("gyroid", {8, 9, 10});
  expected.bounds = {{-1, 0, 3}, {2, 1, 4}};
  expected.values = {{{"period", {3, 0.2, 6}}}, 1.5, 0.1};
  EXPECT_EQ(settings.scene.source, Source{FieldSource{expected}});
  ASSERT_EQ(settings.scene.surfaces.size(), 2);
  EXPECT_EQ(settings.scene.surfaces[0].level, -0.5);
  EXPECT_EQ(settings.scene.surfaces[1].level, 0.1);
  EXPECT_NE(settings.scene.surfaces[0].colours, settings.scene.surfaces[1].colours);
  EXPECT_EQ(settings.scene.view, (ViewAngles{90, 0}));
}

TEST(Options, BuildAFileScene) {
  const Settings settings = settingsFrom("a.raw", {{"dims", "4x5x6"},
                                                   {"dtype", "int16"},
                                                   {"endian", "big"},
                                                   {"offset", "12"},
                                                   {"spacing", "1,2,0.5"},
                                                   {"crop", "0:2,1:4,2:6"},
                                                   {"inside", "below"},
                                                   {"backend", "cpu"}});
  const ReadOptions reading{glm::ivec3{4, 5, 6}, SampleType::Int16, ByteOrder::Big, 12,
                            glm::dvec3{1, 2, 0.5}};
  EXPECT_EQ(settings.scene.source, (Source{VolumeFile{"a.raw", reading}}));
  EXPECT_EQ(settings.scene.crop, (Crop{{0, 1, 2}, {2, 4, 6}}));
  EXPECT_EQ(settings.scene.inside, Inside::Below);
  EXPECT_EQ(settings.backend, BackendWish::Cpu);
}

TEST(Options, RefusalsOfAFieldSuggestWhatWasMeant) {
  const std::vector<std::pair<std::vector<GivenOption>, std::string>> refusals{
      {{{"field", "giroid"}}, "did you mean gyroid?"},
      {{{"field", "schwartz-p"}}, "did you mean schwarz-p?"},
      {{{"field", "nothing"}}, "the presets are tangle, "},
      {{{"field", "x + sine(y)"}}, "--field x + sine(y): column 5"},
      {{{"field", "torus"}, {"param", "mayor=1"}}, "did you mean major?"},
      {{{"field", "torus"}, {"param", "major"}}, "like period=0.5"},
      {{{"field", "v"}, {"resolution", "9"}}, "the volume's grid"},
      {{{"field", "x"}, {"bounds", "1e6,1000001,0,1,0,1"}}, "single precision"},
      {{{"field", "x"}, {"sheet", "-1"}}, "from 0"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { settingsFrom("", refusal.first); },
                ThrowsMessage<UsageError>(HasSubstr(refusal.second)));
  }
  EXPECT_THROW(settingsFrom("missing.formula", {}), InputError);
}

TEST(Options, RefusalsNameTheOptionAndWhatIsExpected) {
  const std::vector<std::pair<GivenOption, std::string>> refusals{
      {{"iso", "nan"}, "--iso nan: expected a finite number"},
      {{"iso", "0,5"}, "a point for decimals"},
      {{"dims", "4x5"}, "3 sizes"},
      {{"dims", "4x0x5"}, "from 1 to 1000000"},
      {{"dtype", "float"}, "float32, float64"},
      {{"spacing", "1,0,1"}, "spacings from"},
      {{"crop", "3:3,0:1,0:1"}, "from 4"},
      {{"crop", "0:3"}, "three ranges"},
      {{"step", "0"}, "from 1"},
      {{"size", "0x5"}, "from 1"},
      {{"view", "above"}, "top, bottom"},
      {{"resolution", "64"}, "needs --field"},
      {{"field", "tangle"}, "in place of an input file"},
      {{"extractor", "other"}, "expected one of bitplane"},
      {{"colour", "red"}, "no option --colour"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { settingsFrom("a.raw", {refusal.first}); },
                ThrowsMessage<UsageError>(HasSubstr(refusal.second)));
  }
  EXPECT_THROW(settingsFrom("", {{"dims", "4x4x4"}}), UsageError);
  EXPECT_THROW(settingsFrom("", {{"field", "tangle"}, {"resolution", "1"}}), UsageError);
  EXPECT_THROW(settingsFrom("", {{"field", "tangle"}, {"bounds", "1,1,0,1,0,1"}}), UsageError);
}

}  // namespace
}  // namespace isoscope
