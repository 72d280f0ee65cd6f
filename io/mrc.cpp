#include "io/mrc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "core/error.hpp"
#include "io/input_file.hpp"
#include "io/mrc_header.hpp"
#include "io/read_array.hpp"
#include "io/transform_checks.hpp"

namespace isoscope::io {
namespace {

constexpr unsigned kImodSignedBytes = 1;
constexpr unsigned kImodPackedNibbles = 16;

struct MrcMode {
  int code;
  StoredType type;
  int components = 1;
};

constexpr MrcMode kMrcModes[] = {{0, StoredType::Int8},     {1, StoredType::Int16},
                                 {2, StoredType::Float32},  {6, StoredType::UInt16},
                                 {12, StoredType::Float16}, {16, StoredType::UInt8, 3}};

StoredType mrcByteType(const MrcHeader& header, const ReadJob& job) {
  if (header.imodFlags) {
    if ((*header.imodFlags & kImodPackedNibbles) != 0) {
      throw InputError("packs two 4-bit values into each byte; convert it to plain mode 0");
    }
    return (*header.imodFlags & kImodSignedBytes) != 0 ? StoredType::Int8 : StoredType::UInt8;
  }
  if (header.lowest >= 0 && header.highest > 127 && header.highest <= 255) {
    job.warn(fmt::format(
        "its bytes are read as signed, as mode 0 is defined, but its header gives a maximum of "
        "{:g}; if the values look wrapped, convert it to mode 6",
        header.highest));
  }
  return StoredType::Int8;
}

ArrayLayout mrcLayout(const MrcHeader& header, const ReadJob& job) {
  const auto* mode = std::ranges::find(kMrcModes, header.mode, &MrcMode::code);
  if (mode == std::end(kMrcModes)) {
    throw InputError(fmt::format(
        "has mode {}, but only 0, 1, 2, 6, 12 and 16 are read, not Fourier transforms or 4-bit "
        "values; convert it to one of those",
        header.mode));
  }
  ArrayLayout layout{header.mode == 0 ? mrcByteType(header, job) : mode->type,
                     header.byteOrder,
                     {{header.size.x}, {header.size.y}, {header.size.z}},
                     mode->components};
  // A stack of volumes adds 400 to its space group.
  if (header.spaceGroup > 400 && header.spaceGroup <= 630) {
    const int sections = header.intervals.z;
    if (sections < 1 || header.size.z % sections != 0) {
      throw InputError(fmt::format(
          "is a stack of volumes, but its {} sections do not divide into volumes of {}; correct MZ "
          "or ISPG in its header",
          header.size.z, sections));
    }
    layout.axes.back().size = sections;
    layout.axes.push_back({header.size.z / sections, AxisRole::Frame});
  }
  return layout;
}

// The directions of the cell's edges, with a along x and b in the xy plane.
std::optional<glm::dmat4> cellDirections(glm::dvec3 degrees) {
  glm::dvec3 cosine;
  for (int i = 0; i < 3; ++i) {
    if (std::isnan(degrees[i]) || degrees[i] < 1 || degrees[i] > 179) return std::nullopt;
    cosine[i] = std::sin(glm::radians(90 - degrees[i]));  // exact for a right angle
  }
  glm::dmat4 cell{1};
  cell[1] = {cosine.z, std::sqrt(1 - cosine.z * cosine.z), 0, 0};
  cell[2] = {cosine.y, (cosine.x - cosine.y * cosine.z) / cell[1].y, 0, 0};
  cell[2].z = std::sqrt(1 - glm::dot(cell[2], cell[2]));
  return isUsableTransform(cell) ? std::optional{cell} : std::nullopt;
}

// From 0.
glm::ivec3 mrcEdges(const MrcHeader& header, const ReadJob& job) {
  if (header.namesEachEdge()) return header.edges - 1;
  if (header.edges != glm::ivec3{0}) {
    throw InputError(fmt::format(
        "gives its axis order as {}, {}, {}; set MAPC, MAPR and MAPS to 1, 2 and 3 in some order",
        header.edges.x, header.edges.y, header.edges.z));
  }
  job.warn("gives no axis order, so columns, rows and sections are taken as x, y and z");
  return {0, 1, 2};
}

glm::dmat4 mrcTransform(const MrcHeader& header, glm::ivec3 dims, const ReadJob& job) {
  const glm::ivec3 edges = mrcEdges(header, job);
  const std::optional<glm::dmat4> cell = cellDirections(header.degrees);
  if (!cell && header.degrees != glm::dvec3{0}) {
    job.warn(fmt::format("no cell has angles of {:g}, {:g} and {:g}, so right angles are used",
                         header.degrees.x, header.degrees.y, header.degrees.z));
  }
  if (header.hasSkewMatrix) job.warn("its CCP4 skew matrix is not applied, so check its position");

  glm::dmat4 transform{1};
  for (int axis = 0; axis < 3; ++axis) {
    const int edge = edges[axis];
    const double spacing = header.lengths[edge] / std::max(header.intervals[edge], 0);
    transform[axis] = cell.value_or(glm::dmat4{1})[edge] * usableSpacing(spacing, axis, dims, job);
  }
  transform[3] = transform * glm::dvec4{header.start, 1};
  if (header.hasJunkOrigin) job.warn("its ORIGIN is not a position, so the start indices place it");
  if (header.origin != glm::dvec3{0}) transform[3] = glm::dvec4{header.origin, 1};
  return transform;
}

}  // namespace

bool isMrc(std::string_view head, const ReadJob& job) {
  const std::optional<MrcHeader> header = parseMrcHeader(head);
  if (!header) return false;
  if (header->stamped) return true;
  // Bare samples would have to be small integers in some places and angles in others.
  return !job.options.dims && header->namesEachEdge() && cellDirections(header->degrees);
}

Volume readMrc(const ReadJob& job) {
  const auto open = [&](std::uint64_t) { return openDecompressed(job.path, job.progress); };
  const std::optional<MrcHeader> header = parseMrcHeader(open(0)->peek(MrcHeader::kSize));
  if (!header || header->extendedSize < 0) {
    throw InputError(
        "does not start with a whole MRC or CCP4 header; it is damaged or of another format, so "
        "get a fresh copy or convert it");
  }
  if (header->deltaVision) {
    throw InputError("is a DeltaVision file, which only looks like MRC; convert it to OME-TIFF");
  }
  const ArrayLayout layout = mrcLayout(*header, job);
  VolumeInfo info{.format = "mrc"};
  info.grid.indexToWorld = mrcTransform(*header, layout.dims(), job);
  info.grid.units = "angstrom";
  return streamArray(info, layout,
                     {.open = open, .offset = MrcHeader::kSize + header->extendedSize}, job);
}

}  // namespace isoscope::io
