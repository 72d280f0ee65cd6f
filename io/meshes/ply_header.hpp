#pragma once

#include "io/meshes/mesh_notes.hpp"
#include "io/meshes/text_lines.hpp"
#include "io/stored_type.hpp"

namespace isoscope::io {

struct PlyProperty {
  /// In lower case.
  std::string name;
  StoredType type;
  /// Set for a list.
  std::optional<StoredType> lengthType;
};

struct PlyElement {
  /// In lower case.
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;
};

struct PlyHeader {
  /// Nothing for ASCII.
  std::optional<ByteOrder> order;
  std::vector<PlyElement> elements;
  MeshNotes notes;
};

/// Takes the lines up to "end_header".
PlyHeader readPlyHeader(TextLines& lines);

}  // namespace isoscope::io
