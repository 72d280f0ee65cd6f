#pragma once

#include <gtest/gtest.h>

#include <optional>

#include "field/field.hpp"
#include "geometry/backend.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/volumes.hpp"

namespace isoscope::test {

/// Runs a test on the CPU and on CUDA, where it reports itself skipped if there is no GPU.
/// The parameter names the backend, and after an underscore any extractor but bitplane.
class OnEachBackend : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override;

  const Backend& backend() const { return *backend_; }
  ExtractorKind kind() const { return kind_; }

  std::unique_ptr<ResidentVolume> evaluate(const Field& field) const;

  /// Extracts into the same memory every time, as a drag does.
  Mesh extract(ResidentVolume& volume, Level level, const std::optional<View>& view = {});
  Mesh extractWith(Extractor& extractor, ResidentVolume& volume, Level level,
                   const std::optional<View>& view = {});
  /// Extracts twice, before and after the survey, and expects the same bytes.
  Mesh extract(const Volume& volume, Level level, const std::optional<View>& view = {});

 private:
  std::unique_ptr<Backend> backend_;
  ExtractorKind kind_ = ExtractorKind::Bitplane;
  std::unique_ptr<Extractor> extractor_;
  std::unique_ptr<ResidentMesh> mesh_;
};

/// Runs a test with every extractor on each backend. They weld.
class OnEachExtractor : public OnEachBackend {};

/// Runs a test with scan and histopyramid on each backend.
class OnEachClassic : public OnEachBackend {};

inline std::string nameOfInstance(const testing::TestParamInfo<const char*>& instance) {
  return instance.param;
}

inline View capped(glm::ivec3 dims) { return {.end = dims, .padded = true}; }

}  // namespace isoscope::test
