#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "field/field.hpp"
#include "geometry/extractor_kind.hpp"
#include "geometry/level.hpp"
#include "geometry/mesh_analyser.hpp"
#include "io/read_options.hpp"
#include "render/camera.hpp"
#include "render/clip_plane.hpp"
#include "render/colour_map.hpp"
#include "render/look.hpp"

namespace isoscope {

struct HeldData;

/// A half-open box of samples.
struct Crop {
  glm::ivec3 begin{0};
  glm::ivec3 end{0};

  bool operator==(const Crop&) const = default;
};

/// The samples of a file that are loaded. They stay in their place in the world, but are counted
/// from the first of them.
struct Portion {
  /// In the file's samples. By default all of them.
  std::optional<Crop> box;
  int step = 1;

  bool operator==(const Portion&) const = default;
};

struct VolumeFile {
  /// Empty for the built-in volume.
  std::filesystem::path path;
  ReadOptions options;
  Portion portion;
  /// If set, these stand in place of a file, and the path is only their name.
  std::shared_ptr<const HeldData> held;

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

/// What a level counts: the data's units, deviations from the mean, or the share of the samples
/// that it encloses. Usual stands for the level that is chosen from the data.
enum class LevelUnit { Value, Sigma, Share, Usual };

struct Surface {
  double level = 0;
  SurfaceColours colours;
  /// In place of the scene's.
  std::optional<Inside> inside;
  /// Whether it bounds the samples that equal the level, which is then a whole number.
  bool isLabel = false;
  /// Value once the scene has met its data; see settleSurfaces.
  LevelUnit unit = LevelUnit::Value;

  bool operator==(const Surface&) const = default;
};

/// Radius is the distance from the middle of the volume, and Curvature the mean curvature.
enum class ColourBy { Surface, X, Y, Z, Radius, Curvature, Volume };

/// In the order of ColourBy, but for Volume.
inline constexpr std::array<std::string_view, 6> kColourByNames{"surface", "x",      "y",
                                                                "z",       "radius", "curvature"};

/// How all surfaces get their colours from a value.
struct Colouring {
  ColourBy by = ColourBy::Surface;
  /// For ColourBy::Volume. It is placed in the world by its own grid.
  VolumeFile volume;
  std::optional<ColourMap> map;
  /// The values at the two ends of the map, which differ.
  std::optional<glm::dvec2> range;

  bool operator==(const Colouring&) const = default;
};

/// One slice across each axis of the grid.
struct Slices {
  /// The sample where they meet; by default the middle one. It is clamped to the grid.
  std::optional<glm::ivec3> at;
  /// Which of them stand in the picture.
  glm::bvec3 planes{false};
  /// Whether the viewer has a view of each.
  bool hasViews = false;
  /// The values that are black and white, in real units, which differ.
  std::optional<glm::dvec2> window;
  bool hasContours = true;

  bool operator==(const Slices&) const = default;
};

/// A distance between two points of the world.
struct Ruler {
  glm::dvec3 from{0};
  glm::dvec3 to{0};

  bool operator==(const Ruler&) const = default;
};

/// What is written over a picture.
struct Annotations {
  bool gizmo = false;
  bool scaleBar = false;
  /// Only where colours stand for values.
  bool legend = true;
  std::vector<Ruler> rulers;

  bool operator==(const Annotations&) const = default;
};

/// The slice of a volume whose samples are taken as heights.
struct HeightSlice {
  int axis = 2;
  /// By default the middle one.
  std::optional<int> index;

  bool operator==(const HeightSlice&) const = default;
};

/// Heights are in the data's real units.
struct Relief {
  /// A volume of one slice is a relief without it.
  std::optional<HeightSlice> slice;
  /// How far a sample may lie above or below the mesh, as a height or in pixels.
  std::optional<double> maxError;
  bool errorIsInPixels = false;
  /// World units for a unit of height; by default 1. See settleRelief.
  std::optional<double> heightScale;
  /// The height between contour lines.
  std::optional<double> contours;
  /// Whether the usual colour stays, where it would give way to colours by height.
  bool isPlain = false;

  bool operator==(const Relief&) const = default;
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
  /// Of a camera that is chosen from the data; 0 azimuth is a patient's front.
  ViewAngles view;
  bool isOrthographic = false;
  std::optional<Camera> camera;
  /// It cuts the picture, and not the mesh. So that the cut is solid, it implies `cap`.
  std::optional<ClipPlane> clip;
  Colouring colouring;
  Slices slices;
  Annotations annotations;
  Relief relief;

  bool operator==(const Scene&) const = default;

  bool isCapped() const { return cap || clip; }

  /// Adds a surface, in a colour that tells it from the others.
  void addSurface(double level, LevelUnit unit = LevelUnit::Value);
  /// In a colour that depends only on the label, unless it has that surface already.
  void addLabel(std::int64_t label);
};

}  // namespace isoscope
