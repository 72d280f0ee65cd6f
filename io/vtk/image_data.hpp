#pragma once

#include <functional>
#include <glm/mat3x3.hpp>
#include <vector>

#include "core/volume.hpp"
#include "io/byte_stream.hpp"
#include "io/read_job.hpp"
#include "io/stored_type.hpp"

// VTK's model of an image, which the legacy and the XML format both describe.
namespace isoscope::io::vtk {

/// A box of indices.
struct IndexBox {
  glm::ivec3 first{0};
  glm::ivec3 dims{1};

  /// From the lowest and highest index along x, then y, then z. Nothing if it is empty.
  static std::optional<IndexBox> ofExtent(std::span<const double> extent);
  /// The cells between these points. An axis of one point has one layer of them.
  IndexBox cells() const;
  bool operator==(const IndexBox&) const = default;
};

struct DataArray {
  /// Printable.
  std::string name;
  StoredType type = StoredType::UInt8;
  int components = 1;
  bool onCells = false;
  /// Whether these are the active scalars of the points or of the cells.
  bool active = false;
  bool colour = false;
  ByteOrder byteOrder = kNativeOrder;
  bool text = false;
  /// Its values and nothing else. Called more than once, and from any thread.
  std::function<Stream()> open;

  int channels() const { return colour ? 1 : components; }
};

struct ImageData {
  IndexBox points;
  glm::dvec3 origin{0};
  glm::dvec3 spacing{1};
  glm::dmat3 direction{1};
  int frames = 1;
  /// Those of the job's frame, in the file's order.
  std::vector<DataArray> arrays;
};

/// Reads the job's channel: a component of an array, counted with the active scalars first.
Volume readImageData(ImageData image, const ReadJob& job);

/// VTK shows scalars of three or four bytes as RGB or RGBA.
bool looksLikeColour(const DataArray& scalars);
int componentsIn(std::string_view text);
/// From nine numbers, row by row.
glm::dmat3 directionOf(std::span<const double> rows);
/// The bytes of `tuples` elements. Throws InputError if no file could hold them.
std::uint64_t checkedSize(std::uint64_t tuples, std::uint64_t components, std::uint64_t valueSize);

/// The first `count` bits of `source`, highest first, as a byte each.
Stream unpackBits(Stream source, std::uint64_t count);

/// In lower case and with visible ASCII only, which sees through UTF-16 and byte-order marks.
std::string squeezed(std::string_view text);

/// `kind` is a data set other than an image.
[[noreturn]] void rejectDataSet(std::string_view kind);

}  // namespace isoscope::io::vtk
