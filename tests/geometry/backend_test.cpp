#include "tests/geometry/backend_test.hpp"

#include <cstring>

#include "core/error.hpp"
#include "cpu/cpu_backend.hpp"
#include "geometry/field_sampler.hpp"
#include "gpu/cuda_backend.hpp"
#include "tests/support/needs_gpu.hpp"

namespace isoscope::test {
namespace {

template <class T>
bool haveSameBytes(const HostArray<T>& array, const HostArray<T>& other) {
  return array.size() == other.size() &&
         (array.empty() || std::memcmp(array.data(), other.data(), array.size() * sizeof(T)) == 0);
}

}  // namespace

void OnEachBackend::SetUp() {
  const std::string_view name = GetParam();
  for (const ExtractorKind classic : {ExtractorKind::Scan, ExtractorKind::Histopyramid}) {
    if (name.ends_with(nameOf(classic))) kind_ = classic;
  }
  try {
    backend_ = name.starts_with("cuda") ? makeCudaBackend() : makeCpuBackend();
  } catch (const DeviceError& error) {
    skipForLackOfGpu(error.what());
    return;
  }
  extractor_ = backend_->makeExtractor(kind_, Welding::Needed);
  mesh_ = backend_->makeMesh();
}

std::unique_ptr<ResidentVolume> OnEachBackend::evaluate(const Field& field) const {
  Progress progress;
  return isoscope::evaluate(*backend_, *backend_->compile({field.formula->tape}), field, progress);
}

Mesh OnEachBackend::extract(ResidentVolume& volume, Level level, const std::optional<View>& view) {
  return extractWith(*extractor_, volume, level, view);
}

Mesh OnEachBackend::extractWith(Extractor& extractor, ResidentVolume& volume, Level level,
                                const std::optional<View>& view) {
  const MeshCounts counts = extractor.extract(
      volume, view.value_or(View::whole(volume.info().grid.dims)), level, *mesh_, Progress{});
  Mesh mesh;
  mesh_->moveTo(mesh);
  EXPECT_EQ(mesh.counts(), counts);
  return mesh;
}

Mesh OnEachBackend::extract(const Volume& volume, Level level, const std::optional<View>& view) {
  const Mesh cold = extract(*backend_->upload(copyOf(volume)), level, view);
  const auto surveyed = backend_->upload(copyOf(volume));
  Progress progress;
  surveyed->survey(progress);
  Mesh mesh = extract(*surveyed, level, view);
  EXPECT_TRUE(haveSameBytes(mesh.vertices, cold.vertices)) << "skipping bricks changed vertices";
  EXPECT_TRUE(haveSameBytes(mesh.triangles, cold.triangles)) << "skipping bricks changed triangles";
  return mesh;
}

INSTANTIATE_TEST_SUITE_P(Backend, OnEachBackend, testing::Values("cpu", "cuda"), nameOfInstance);
INSTANTIATE_TEST_SUITE_P(Backend, OnEachExtractor,
                         testing::Values("cpu", "cpu_scan", "cpu_histopyramid", "cuda", "cuda_scan",
                                         "cuda_histopyramid"),
                         nameOfInstance);
INSTANTIATE_TEST_SUITE_P(Backend, OnEachClassic,
                         testing::Values("cpu_scan", "cpu_histopyramid", "cuda_scan",
                                         "cuda_histopyramid"),
                         nameOfInstance);

}  // namespace isoscope::test
