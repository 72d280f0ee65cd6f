#include "io/nifti.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include "core/error.hpp"
#include "io/input_file.hpp"
#include "io/nifti_header.hpp"
#include "io/read_array.hpp"
#include "io/transform_checks.hpp"

namespace isoscope::io {
namespace {

using Path = std::filesystem::path;

struct Datatype {
  int code;
  StoredType type;
  int components = 1;
};

constexpr Datatype kDatatypes[] = {
    {2, StoredType::UInt8},    {4, StoredType::Int16},     {8, StoredType::Int32},
    {16, StoredType::Float32}, {64, StoredType::Float64},  {128, StoredType::UInt8, 3},
    {256, StoredType::Int8},   {512, StoredType::UInt16},  {768, StoredType::UInt32},
    {1024, StoredType::Int64}, {1280, StoredType::UInt64}, {2304, StoredType::UInt8, 4}};

// The other file of a pair. Of several, the one compressed and spelled like `named` belongs to it.
std::optional<Path> findPartner(const Path& named, std::string_view lower, std::string_view upper) {
  const Path plain = withoutCompressionSuffix(named);
  const std::string base = (plain.parent_path() / plain.stem()).string();
  const std::string compression = plain == named ? "" : named.extension().string();
  if (plain.extension() != formatExtension(named)) std::swap(lower, upper);
  for (const char* suffix : {compression.c_str(), "", ".gz", ".GZ", ".bz2"}) {
    for (const std::string_view extension : {lower, upper}) {
      Path partner = fmt::format("{}{}{}", base, extension, suffix);
      if (isPresent(partner)) return partner;
    }
  }
  return std::nullopt;
}

std::optional<NiftiHeader> headerIn(const Path& path, const ReadJob& job) {
  return parseNiftiHeader(openDecompressed(path, job.progress)->peek(NiftiHeader::kLargestSize));
}

// The header for the job's file, if that is the .img of a pair.
std::optional<NiftiHeader> headerBeside(const ReadJob& job) {
  if (formatExtension(job.path) != ".img") return std::nullopt;
  const std::optional<Path> path = findPartner(job.path, ".hdr", ".HDR");
  if (!path) return std::nullopt;
  try {
    return headerIn(*path, job);
  } catch (const InputError& error) {
    throw InputError(fmt::format("header {}: {}", path->filename().string(), error.what()));
  }
}

ArrayLayout layoutOf(const NiftiHeader& header) {
  if (header.intentCode >= 3000 && header.intentCode < 3100) {
    throw InputError("is a CIFTI matrix, not a volume; separate its volume part first");
  }
  const auto* datatype = std::ranges::find(kDatatypes, header.datatype, &Datatype::code);
  if (datatype == std::end(kDatatypes)) {
    throw InputError(fmt::format(
        "has datatype {}, but only integers, float32, float64 and RGB are read, not bits or "
        "complex numbers; convert it to one of those",
        header.datatype));
  }
  const std::int64_t rank = header.dim[0];
  if (rank < 1 || rank > 7) {
    throw InputError(fmt::format(
        "claims {} axes, not 1 to 7; the header is damaged, so get a fresh copy", rank));
  }
  ArrayLayout layout{datatype->type, header.byteOrder, {}, datatype->components};
  for (int axis = 1; axis <= rank; ++axis) {
    const std::int64_t size = header.dim.at(axis);
    if (axis <= 3) {
      layout.axes.push_back({size, AxisRole::Space});
    } else if (size != 0) {  // old writers leave 0 in the axes that they do not use
      layout.axes.push_back({size, axis == 4 ? AxisRole::Frame : AxisRole::Channel});
    }
  }
  return layout;
}

std::uint64_t offsetOf(const NiftiHeader& header, bool attached) {
  const double offset = header.voxOffset;
  if (attached && offset == 0) return header.size + 4;  // left unset by some writers
  const double lowest = attached ? static_cast<double>(header.size) : 0;
  if (offset >= lowest && offset < 0x1p62) return static_cast<std::uint64_t>(offset);
  throw InputError(fmt::format(
      "puts its samples at byte {:g}; the header is damaged, so get a fresh copy", offset));
}

glm::dvec3 spacingOf(const NiftiHeader& header, glm::ivec3 dims, const ReadJob& job) {
  glm::dvec3 spacing;
  for (int axis = 0; axis < 3; ++axis) {
    spacing[axis] = usableSpacing(header.pixdim.at(axis + 1), axis, dims, job);
  }
  return spacing;
}

// The qform with unit spacing, if there is a usable one.
std::optional<glm::dmat4> qformPose(const NiftiHeader& header) {
  const glm::dvec3 bcd = header.quatern;
  const double rest = 1 - glm::dot(bcd, bcd);
  if (header.qformCode <= 0 || std::isnan(rest) || rest < -1e-3) return std::nullopt;
  // So small a rest is the rounding of a half turn, and its root would be a visible tilt.
  const double a = rest < 1e-7 ? 0 : std::sqrt(rest);
  glm::dmat4 pose = glm::mat4_cast(glm::normalize(glm::dquat{a, bcd}));
  if (header.pixdim[0] < 0) pose[2] = -pose[2];
  pose[3] = glm::dvec4{header.qoffset, 1};
  return isUsableTransform(pose) ? std::optional{pose} : std::nullopt;
}

std::optional<glm::dmat4> usableSform(const NiftiHeader& header, glm::ivec3 dims) {
  if (header.sformCode <= 0) return std::nullopt;
  glm::dmat4 sform = header.sform;
  for (int axis = 0; axis < 3; ++axis) {
    if (dims[axis] == 1 && sform[axis] == glm::dvec4{0}) completeAxis(sform, axis);
  }
  return isUsableTransform(sform) ? std::optional{sform} : std::nullopt;
}

glm::dmat4 niftiTransform(const NiftiHeader& header, glm::ivec3 dims, const ReadJob& job) {
  const std::optional<glm::dmat4> pose = qformPose(header);
  if (const std::optional<glm::dmat4> sform = usableSform(header, dims)) {
    if (pose && mirrors(*pose) != mirrors(*sform)) {
      job.warn(
          "its sform and qform differ in handedness; the sform is used, so check left and right");
    }
    return *sform;
  }
  if (header.sformCode > 0) {
    job.warn(fmt::format("its sform is singular or not finite, so {} is used",
                         pose ? "the qform" : "the spacing alone"));
  } else if (header.qformCode > 0 && !pose) {
    job.warn("its qform is not a rotation and a finite offset, so the spacing alone is used");
  }
  return pose.value_or(glm::dmat4{1}) * axisAlignedTransform(spacingOf(header, dims, job));
}

// As SPM has it: x runs to the left, and the origin is a stated voxel or else the centre.
glm::dmat4 analyzeTransform(const NiftiHeader& header, glm::ivec3 dims, const ReadJob& job) {
  job.warn("Analyze files do not record left and right reliably; x is taken to run to the left");
  const glm::dvec3 size{dims};
  const glm::dvec3 stated = header.originator;
  const bool plausible = stated != glm::dvec3{0} && glm::all(glm::greaterThan(stated, -size)) &&
                         glm::all(glm::lessThan(stated, 2.0 * size));
  const glm::dvec3 origin = plausible ? stated - 1.0 : (size - 1.0) / 2.0;
  const glm::dvec3 spacing = spacingOf(header, dims, job) * glm::dvec3{-1, 1, 1};
  return axisAlignedTransform(spacing, -origin * spacing);
}

Volume readSamples(const NiftiHeader& header, const Path& data, bool attached, const ReadJob& job) {
  const ArrayLayout layout = layoutOf(header);
  const std::uint64_t offset = offsetOf(header, attached);
  const std::uint64_t fileSize = offset + layout.checkedByteCount();
  const glm::ivec3 dims = layout.dims();

  VolumeInfo info{.format = header.analyze ? "analyze" : "nifti"};
  info.grid.indexToWorld =
      header.analyze ? analyzeTransform(header, dims, job) : niftiTransform(header, dims, job);
  info.grid.units = header.units;
  info.grid.frame = "RAS";
  if (std::isnormal(header.sclSlope) && layout.components == 1) {
    info.scale = {header.sclSlope, std::isfinite(header.sclInter) ? header.sclInter : 0};
  }

  ArraySource source{.offset = offset};
  source.open = [&](std::uint64_t) {
    return openDecompressed(data, job.progress, attached ? std::nullopt : std::optional{fileSize});
  };
  if (data != job.path) source.name = [&](std::uint64_t) { return data.filename().string(); };
  return streamArray(info, layout, source, job);
}

}  // namespace

bool isNifti(std::string_view head, const ReadJob& job) {
  // Analyze has no magic: four bytes alone would claim a raw file that starts with 348.
  const std::optional<NiftiHeader> header = parseNiftiHeader(head);
  return (header && !header->analyze) || headerBeside(job);
}

Volume readNifti(const ReadJob& job) {
  if (const auto beside = headerBeside(job)) return readSamples(*beside, job.path, false, job);

  const std::optional<NiftiHeader> header = headerIn(job.path, job);
  if (!header) {
    throw InputError(
        "does not start with a whole NIfTI or Analyze header; it is damaged or of another "
        "format, so get a fresh copy or convert it");
  }
  // A .hdr whose magic says "single file" still belongs to the .img beside it.
  const bool namedLikePair = formatExtension(job.path) == ".hdr";
  if (namedLikePair) {
    if (const auto data = findPartner(job.path, ".img", ".IMG")) {
      return readSamples(*header, *data, false, job);
    }
  }
  if (header->singleFile) return readSamples(*header, job.path, true, job);
  throw InputError(fmt::format(
      "is a header whose samples belong in {0}.img, {1}; keep {0}.hdr and {0}.img in one folder",
      withoutCompressionSuffix(job.path).stem().string(),
      namedLikePair ? "which is missing" : "but is not named .hdr"));
}

}  // namespace isoscope::io
