#include "io/vtk/legacy_vtk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "io/block_stream.hpp"
#include "io/input_file.hpp"
#include "io/text_stream.hpp"
#include "io/vtk/image_data.hpp"
#include "io/vtk/legacy_scanner.hpp"
#include "io/vtk/legacy_values.hpp"

namespace isoscope::io {
namespace vtk {
namespace {

// The attributes that are written "KEYWORD name type", with their components.
constexpr std::pair<std::string_view, int> kFixedAttributes[] = {
    {"vectors", 3},    {"normals", 3},      {"tensors", 9},   {"tensors6", 6},
    {"global_ids", 1}, {"pedigree_ids", 1}, {"edge_flags", 1}};

// One pass over the file, which notes where each array lies.
class LegacyParser {
 public:
  explicit LegacyParser(const ReadJob& job) : job_(job), scanner_(openText(job)) {}

  ImageData parse() && {
    readPreamble();
    for (std::string word = scanner_.word(); !word.empty(); word = scanner_.word()) {
      const std::string keyword = toLower(word);
      if (readGeometry(keyword) || readAttribute(keyword)) continue;
      if (!binary_ || image_.arrays.empty()) {
        throw InputError(fmt::format(
            "has {} where a keyword belongs; {}", excerpt(word),
            parseNumber(word) ? "check the sizes in its header" : "correct or remove it"));
      }
      job_.warn(
          "ignored what follows the samples; if the volume looks wrong, check its stated "
          "size and type");
      scanner_.skipBytes(ByteStream::kAll);
    }
    return std::move(image_);
  }

 private:
  static Stream openText(const ReadJob& job) {
    return decodeText(openDecompressed(job.path, job.progress));
  }

  void readPreamble() {
    constexpr int kMostLines = 32;  // the version and the title, with blank lines
    for (int count = 0; count < kMostLines; ++count) {
      const std::string line = toLower(trim(scanner_.line()));
      if ((line != "ascii" && line != "binary") || !scanner_.accept("dataset")) continue;
      binary_ = line == "binary";
      const std::string kind = scanner_.word();
      if (toLower(kind) != "structured_points") rejectDataSet(kind);
      return;
    }
    throw InputError(
        "does not start with ASCII or BINARY and then DATASET, as a legacy VTK file does; check "
        "its header");
  }

  bool readGeometry(const std::string& keyword) {
    const auto triple = [&](std::string_view name) {
      const std::vector<double> values = scanner_.numbers(3, name);
      return glm::dvec3{values[0], values[1], values[2]};
    };
    if (keyword == "dimensions") {
      const glm::dvec3 last = triple("DIMENSIONS") - 1.0;
      setExtent({0, last.x, 0, last.y, 0, last.z});
    } else if (keyword == "extent") {
      setExtent(scanner_.numbers(6, "EXTENT"));
    } else if (keyword == "spacing" || keyword == "aspect_ratio") {
      image_.spacing = triple("SPACING");
    } else if (keyword == "origin") {
      image_.origin = triple("ORIGIN");
    } else if (keyword == "direction") {
      image_.direction = directionOf(scanner_.numbers(9, "DIRECTION"));
    } else if (keyword == "point_data" || keyword == "cell_data") {
      startSection(keyword == "cell_data");
    } else {
      return false;
    }
    return true;
  }

  void setExtent(const std::vector<double>& extent) {
    if (sized_) throw InputError("states its size twice; keep one DIMENSIONS or EXTENT");
    const std::optional<IndexBox> points = IndexBox::ofExtent(extent);
    if (!points) throw InputError("has no points; each of its DIMENSIONS must be 1 or more");
    image_.points = *points;
    sized_ = true;
  }

  void startSection(bool onCells) {
    const std::string_view keyword = onCells ? "CELL_DATA" : "POINT_DATA";
    if (!sized_) throw InputError(fmt::format("has no DIMENSIONS before {}; add them", keyword));
    onCells_ = onCells;
    tuples_ = countOf((onCells ? image_.points.cells() : image_.points).dims);
    if (const std::uint64_t stated = scanner_.count(keyword); stated != tuples_) {
      throw InputError(fmt::format("{} is {}, but {} points call for {}; correct one of the two",
                                   keyword, stated, formatDims(image_.points.dims), tuples_));
    }
  }

  bool readAttribute(const std::string& keyword) {
    const auto* fixed =
        std::ranges::find(kFixedAttributes, keyword, [](const auto& row) { return row.first; });
    if (keyword == "field") {
      readField();
    } else if (keyword == "metadata") {
      skipMetadata();
    } else if (keyword == "lookup_table") {
      DataArray table = named(scanner_.word());
      table.components = 4;
      locateColours(table, scanner_.count("LOOKUP_TABLE"));
    } else if (keyword == "scalars" || keyword == "color_scalars") {
      readScalars(keyword == "color_scalars");
    } else if (keyword == "texture_coordinates" || fixed != std::end(kFixedAttributes)) {
      DataArray array = named(scanner_.word());
      array.components =
          keyword == "texture_coordinates" ? componentsIn(scanner_.word()) : fixed->second;
      const std::string type = scanner_.word();
      locate(array, type, sectionTuples());
      keep(std::move(array));
    } else {
      return false;
    }
    return true;
  }

  void readScalars(bool colours) {
    DataArray array = named(scanner_.word());
    if (colours) {
      array.components = componentsIn(scanner_.word());
      locateColours(array, sectionTuples());
    } else {
      const std::string type = scanner_.word();
      bool hasTable = scanner_.accept("lookup_table");
      if (!hasTable && !scanner_.atLineEnd()) {
        array.components = componentsIn(scanner_.word());
        hasTable = scanner_.accept("lookup_table");
      }
      if (hasTable && !scanner_.atLineEnd()) scanner_.word();  // its name
      locate(array, type, sectionTuples());
    }
    array.colour = looksLikeColour(array);
    array.active = !std::exchange(hasScalars_[onCells_ ? 1 : 0], true);
    keep(std::move(array));
  }

  void readField() {
    scanner_.word();
    for (std::uint64_t left = scanner_.count("FIELD"); left > 0; --left) {
      DataArray array = named(scanner_.word());
      if (array.name == "NULL_ARRAY") continue;
      array.components = componentsIn(scanner_.word());
      const std::uint64_t tuples = scanner_.count("FIELD");
      const std::string type = scanner_.word();
      locate(array, type, tuples);
      if (scanner_.accept("metadata")) skipMetadata();
      if (tuples_ > 0 && tuples == tuples_) keep(std::move(array));
    }
  }

  // It ends at a blank line, but a component without a name has one too.
  void skipMetadata() {
    scanner_.line();
    while (true) {
      const std::string line = toLower(trim(scanner_.line()));
      if (line.empty()) return;
      if (line == "component_names") scanner_.skipLines(components_);
    }
  }

  void locateColours(DataArray& array, std::uint64_t tuples) {
    locate(array, "unsigned_char", tuples, /*fractions=*/true);
  }

  // Passes the values. If they are numbers, `array` can open them afterwards.
  void locate(DataArray& array, std::string_view typeName, std::uint64_t tuples,
              bool fractions = false) {
    const std::string type = toLower(typeName);
    const std::uint64_t values = checkedSize(tuples, array.components, 1);
    const auto require = [&](std::uint64_t wanted, std::uint64_t found, std::string_view unit) {
      if (found == wanted) return;
      throw InputError(fmt::format(
          "expected {} {} of array {} but found {}; the file is cut short or its header is wrong, "
          "so get a fresh copy",
          formatCount(wanted), unit, excerpt(array.name), formatCount(found)));
    };
    components_ = array.components;
    const bool strings = type == "string" || type == "utf8_string" || type == "variant";
    // Only numbers in text may start on the line that announces them.
    if (binary_ || strings) scanner_.line();
    if (strings) {
      const bool lines = !binary_ || type == "variant";
      require(values, lines ? scanner_.skipLines(values) : scanner_.skipBinaryStrings(values),
              "values");
      return;
    }
    array.type = legacyType(type);
    array.text = !binary_;
    const bool bits = type == "bit";
    const std::uint64_t start = scanner_.position();
    if (binary_) {
      array.byteOrder = ByteOrder::Big;
      const auto size = bits ? (values + 7) / 8 : checkedSize(values, 1, sizeOf(array.type));
      require(size, scanner_.skipBytes(size), "bytes");
    } else {
      require(values, scanner_.skipWords(values), "values");
    }
    array.open = [=, &job = job_, size = scanner_.position() - start, text = array.text,
                  stored = array.type]() -> Stream {
      Stream file = openText(job);
      file->skip(start - file->position());
      Stream data = firstBytes(std::move(file), size);
      if (!text) return bits ? unpackBits(std::move(data), values) : std::move(data);
      if (fractions) return decodeFractions(std::move(data));
      return decodeNumbers(std::move(data), stored);
    };
  }

  DataArray named(std::string_view word) const {
    return {.name = decodeName(word), .onCells = onCells_};
  }

  void keep(DataArray array) {
    if (array.open) image_.arrays.push_back(std::move(array));
  }

  std::uint64_t sectionTuples() const {
    if (tuples_ > 0) return tuples_;
    throw InputError("has an array before POINT_DATA or CELL_DATA; add one of the two");
  }

  const ReadJob& job_;
  LegacyScanner scanner_;
  ImageData image_;
  bool binary_ = false;
  bool sized_ = false;
  bool onCells_ = false;
  bool hasScalars_[2]{};
  /// Of each array in this section; 0 before the first section.
  std::uint64_t tuples_ = 0;
  /// Of the array before.
  int components_ = 0;
};

}  // namespace
}  // namespace vtk

bool isLegacyVtk(std::string_view head, const ReadJob& /*job*/) {
  return vtk::squeezed(head.substr(0, 128)).starts_with("#vtkdatafile");
}

Volume readLegacyVtk(const ReadJob& job) {
  return vtk::readImageData(vtk::LegacyParser{job}.parse(), job);
}

}  // namespace isoscope::io
