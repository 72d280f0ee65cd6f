#include "geometry/volume_filter.hpp"

#include <cmath>
#include <map>

#include "core/error.hpp"
#include "io/read_volume.hpp"
#include "tests/geometry/backend_test.hpp"

namespace isoscope::test {

GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(OnEachExtractor);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(OnEachClassic);

namespace {

Volume blurred(const Backend& backend, const Volume& volume, double sigma) {
  std::unique_ptr<ResidentVolume> result;
  backend.makeVolumeFilter()->blur(*backend.upload(copyOf(volume)), sigma, result, Progress{});
  return result->download();
}

std::optional<std::vector<Label>> labelsIn(const Backend& backend, const Volume& volume) {
  return backend.makeVolumeFilter()->labelsOf(*backend.upload(copyOf(volume)), Progress{});
}

// Over the whole cube of neighbours at once.
template <class T>
double slowBlurAt(const Volume& volume, glm::ivec3 at, double sigma) {
  const glm::ivec3 dims = volume.info.grid.dims;
  const glm::ivec3 cube{2 * blurRadius(sigma) + 1};
  double sum = 0;
  double weights = 0;
  for (std::int64_t index = 0; index < countOf(cube); ++index) {
    const glm::ivec3 way = coordinatesOf(index, cube) - cube / 2;
    const double weight = std::exp(-glm::dot(glm::dvec3{way}, glm::dvec3{way}) / 2 / sigma / sigma);
    sum += weight * volume.samples<T>()[flatIndex(glm::clamp(at + way, {0, 0, 0}, dims - 1), dims)];
    weights += weight;
  }
  return volume.info.scale.toReal(sum / weights);
}

template <class T>
void expectGaussian(const Backend& backend, glm::ivec3 dims, double sigma) {
  Volume volume = noise<T>(dims, 1, 0, 100);
  volume.info.scale = {-2, 7};
  const Volume result = blurred(backend, volume, sigma);
  ASSERT_EQ(result.info.type, SampleType::Float32);
  const std::int64_t pace = countOf(dims) / 1500 + 1;
  for (std::int64_t index = countOf(dims) - 1; index >= 0; index -= pace) {
    ASSERT_NEAR(result.info.scale.toReal(result.samples<float>()[index]),
                slowBlurAt<T>(volume, coordinatesOf(index, dims), sigma), 1e-4)
        << index;
  }
}

template <class T>
std::vector<Label> slowLabelsOf(const Volume& volume) {
  std::map<std::int64_t, Label> labels;
  for (std::size_t index = 0; index < volume.info.sampleCount(); ++index) {
    const auto value = std::llround(volume.info.scale.toReal(volume.samples<T>()[index]));
    const glm::ivec3 at = coordinatesOf(static_cast<std::int64_t>(index), volume.info.grid.dims);
    Label& label = labels.try_emplace(value, Label{value, 0, {at, at}}).first->second;
    ++label.samples;
    label.box = {glm::min(label.box.begin, at), glm::max(label.box.end, at + 1)};
  }
  std::vector<Label> list;
  list.reserve(labels.size());
  for (const auto& [value, label] : labels) list.push_back(label);
  return list;
}

TEST_P(OnEachBackend, BlurIsAGaussianInRealUnits) {
  for (const SampleType type : kSampleTypes) {
    visitSampleType(type, [&]<class T>(T) { expectGaussian<T>(backend(), {13, 9, 7}, 0.8); });
  }
  for (const int width : {1, 31, 33, 128, 129, 256, 257}) {
    expectGaussian<float>(backend(), {width, 2, 1}, 1.5);
  }
  expectGaussian<std::uint8_t>(backend(), {301, 200, 71}, 1);  // several slabs
}

TEST_P(OnEachBackend, BlurKeepsAConstantAndSamplesThatAreNotFinite) {
  for (const float constant : {0.1F, -3e38F}) {
    Volume volume = volumeOf({40, 9, 8}, [=](glm::ivec3 /*at*/) { return constant; });
    volume.samples<float>()[0] = volume.samples<float>()[901] = NAN;
    volume.samples<float>()[1500] = INFINITY;
    volume.samples<float>()[1502] = -INFINITY;
    for (const double sigma : {0.0, 1.3, kMaxBlurSigma}) {
      const Volume result = blurred(backend(), volume, sigma);
      EXPECT_TRUE(std::ranges::equal(result.samples<float>(), volume.samples<float>(),
                                     [](float one, float other) {
                                       return std::isnan(other) ? std::isnan(one) : one == other;
                                     }));
    }
  }
}

TEST_P(OnEachBackend, FiltersReuseTheirTargetAndForgetItsSurvey) {
  const auto filter = backend().makeVolumeFilter();
  const Volume volume = ball({70, 40, 40}, {35, 20, 20}, 15);
  const auto source = backend().upload(copyOf(volume));
  std::unique_ptr<ResidentVolume> target;
  Progress progress;
  filter->blur(*source, 12, target, progress);
  target->survey(progress);
  const void* memory = target->array().data;
  filter->blur(*source, 0, target, progress);
  EXPECT_TRUE(isSameSurface(extract(*target, {0}), extract(volume, {0})));
  filter->mask(*source, 1, {{1, 1, 1}, {9, 9, 9}}, target, progress);
  EXPECT_EQ(target->array().data, memory);

  EXPECT_THROW(filter->blur(*source, -1, target, progress), UsageError);
  EXPECT_THROW(filter->blur(*source, NAN, target, progress), UsageError);
  EXPECT_THROW(filter->blur(*source, kMaxBlurSigma + 1, target, progress), LimitError);
  progress.cancel();
  EXPECT_THROW(filter->blur(*source, 1, target, progress), Cancelled);
  EXPECT_THROW(filter->labelsOf(*source, progress), Cancelled);
}

TEST_P(OnEachBackend, LabelsAreCountedAndBoxedInEveryType) {
  for (const SampleType type : kSampleTypes) {
    visitSampleType(type, [&]<class T>(T) {
      Volume volume = volumeOf<T>({1030, 131, 2}, [](glm::ivec3 at) {
        return at.y == 70 ? at.x % 100 : at.x / 97 + at.y / 50 * 20 + at.z;
      });
      volume.info.scale = {-3, 12};
      EXPECT_EQ(labelsIn(backend(), volume), slowLabelsOf<T>(volume)) << nameOf(type);
    });
  }
}

TEST_P(OnEachBackend, OnlyAFewWholeValuesMakeALabelMap) {
  const auto ramp = [](int values) {
    return volumeOf<int>({300, 300, 1},
                         [=](glm::ivec3 at) { return (at.x + 300 * at.y) % values; });
  };
  EXPECT_EQ(labelsIn(backend(), ramp(kMaxLabels)), slowLabelsOf<int>(ramp(kMaxLabels)));
  EXPECT_FALSE(labelsIn(backend(), ramp(kMaxLabels + 1)));
  EXPECT_FALSE(labelsIn(backend(), ramp(90000)));

  const auto among = [&](float odd) {
    return labelsIn(backend(), volumeOf({3, 1, 1}, [=](glm::ivec3 at) {
                      return std::array{0.0F, odd, -0.0F}[at.x];
                    }));
  };
  EXPECT_FALSE(among(0.5F));
  EXPECT_FALSE(among(INFINITY));
  EXPECT_EQ(among(NAN), (std::vector<Label>{{0, 2, {{0, 0, 0}, {3, 1, 1}}}}));
}

TEST_P(OnEachBackend, MaskMarksOneLabelInItsBox) {
  Volume volume = noise<std::uint8_t>({300, 7, 6}, 2, 0, 3);
  volume.info.scale = {2, -2};
  const auto source = backend().upload(copyOf(volume));
  const SampleBox box{{3, 1, 2}, {299, 7, 5}};
  std::unique_ptr<ResidentVolume> target;
  for (const int label : {2, 1, -2, 510}) {  // 1 and 510 cannot be stored
    backend().makeVolumeFilter()->mask(*source, label, box, target, Progress{});
    const Volume expected = volumeOf<std::uint8_t>(box.end - box.begin, [&](glm::ivec3 at) {
      const auto index = flatIndex(at + box.begin, volume.info.grid.dims);
      return volume.info.scale.toReal(volume.samples<std::uint8_t>()[index]) == label;
    });
    EXPECT_TRUE(std::ranges::equal(target->download().bytes, expected.bytes)) << label;
  }
}

TEST_P(OnEachBackend, TheFrogsLabelsAreListed) {
  const std::filesystem::path path = ISOSCOPE_SAMPLE_DATA "/volumes/metaimage/frogtissue.mhd";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "there is no " << path;
  Progress progress;
  const Volume frog = readVolume(path, {}, progress);
  EXPECT_EQ(labelsIn(backend(), frog), slowLabelsOf<std::uint8_t>(frog));
}

}  // namespace
}  // namespace isoscope::test
