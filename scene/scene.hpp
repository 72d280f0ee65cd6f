#pragma once

#include <filesystem>
#include <optional>
#include <variant>
#include <vector>

#include "field/field.hpp"
#include "geometry/extractor_kind.hpp"
#include "geometry/level.hpp"
#include "geometry/mesh_analyser.hpp"
#include "io/read_options.hpp"
#include "render/camera.hpp"
#include "render/look.hpp"

namespace isoscope {

struct VolumeFile {
  /// Empty for the built-in volume.
  std::filesystem::path path;
  ReadOptions options;

  bool operator==(const VolumeFile&) const = default;
};

struct FieldSource {
  Field field;
  /// What `v` reads, if the formula has it.
  VolumeFile volume;

  bool operator==(const FieldSource&) const = default;
};

using Source = std::variant<VolumeFile, FieldSource>;

/// Null for a file.
const Field* fieldOf(const Source& source);
Field* fieldOf(Source& source);
/// The file that a source reads, or null.
const VolumeFile* fileOf(const Source& source);
VolumeFile* fileOf(Source& source);

/// In sRGB.
glm::vec3 colourOfLabel(std::int64_t label);

/// A half-open box of samples.
struct Crop {
  glm::ivec3 begin{0};
  glm::ivec3 end{0};

  bool operator==(const Crop&) const = default;
};

struct Surface {
  double level = 0;
  SurfaceColours colours;
  /// In place of the scene's.
  std::optional<Inside> inside;
  /// Whether it bounds the samples that equal the level, which is then a whole number.
  bool isLabel = false;

  bool operator==(const Surface&) const = default;
};

/// Everything that a picture or a mesh depends on. What is left unset is chosen from the data.
struct Scene {
  static constexpr int kMostSmoothing = 200;
  static constexpr int kMostSubdivision = 12;

  Source source;
  std::optional<Crop> crop;
  int step = 1;
  bool cap = false;
  std::vector<Surface> surfaces;
  std::optional<Inside> inside;
  ExtractorKind extractor = ExtractorKind::Bitplane;
  /// In samples.
  double blur = 0;
  PieceFilter pieces;
  bool coloursPieces = false;
  /// Rounds and levels.
  int smooth = 0;
  int subdivide = 0;
  /// Of adaptive subdivision, in world units or in pixels.
  std::optional<double> tolerance;
  bool toleranceIsInPixels = false;
  /// The share of the triangles that an export keeps.
  double simplify = 1;
  /// Whether the meshes on show are measured.
  bool measures = false;
  Look look;
  /// Where a camera that is chosen from the data looks from; 0 azimuth is a patient's front.
  ViewAngles view;
  std::optional<Camera> camera;

  bool operator==(const Scene&) const = default;

  /// Adds a surface, in a colour that tells it from the others.
  void addSurface(double level);
  /// In a colour that depends only on the label, unless it has that surface already.
  void addLabel(std::int64_t label);
};

}  // namespace isoscope
