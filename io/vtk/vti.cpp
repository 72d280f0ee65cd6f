#include "io/vtk/vti.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>

#include "core/error.hpp"
#include "io/block_stream.hpp"
#include "io/input_file.hpp"
#include "io/text_stream.hpp"
#include "io/vtk/pieces.hpp"
#include "io/vtk/vti_data.hpp"
#include "io/vtk/xml_attributes.hpp"
#include "io/vtk/xml_outline.hpp"

namespace isoscope::io {
namespace vtk {
namespace {

std::optional<IndexBox> extentOf(Element element, std::string_view name) {
  return IndexBox::ofExtent(numbersOf(element, name, std::vector<double>(6), /*required=*/true));
}

BinaryFormat binaryFormatOf(Element root) {
  BinaryFormat format;
  if (choiceOf(root, "byte_order", {"bigendian", "littleendian", ""},
               "use LittleEndian or BigEndian") == 0) {
    format.byteOrder = ByteOrder::Big;
  }
  if (choiceOf(root, "header_type", {"uint64", "uint32", ""}, "use UInt32 or UInt64") == 0) {
    format.wordSize = 8;
  }
  return format;
}

// Nothing for text.
std::optional<StoredType> xmlTypeOf(Element array) {
  if (toLower(textOf(array, "type")) == "string") return std::nullopt;
  if (toLower(textOf(array, "type")) == "bit") return StoredType::UInt8;
  return static_cast<StoredType>(choiceOf(  // in the order of StoredType
      array, "type",
      {"uint8", "int8", "uint16", "int16", "uint32", "int32", "float32", "float64", "uint64",
       "int64"},
      "use Int8 to Int64, UInt8 to UInt64, Float32 or Float64"));
}

// A piece that is one point thick has no cells, unless the whole image is.
bool lacksCells(const IndexBox& piece, const IndexBox& whole) {
  const auto flatAlong = [&](int axis) { return piece.dims[axis] == 1 && whole.dims[axis] > 1; };
  return flatAlong(0) || flatAlong(1) || flatAlong(2);
}

class VtiParser {
 public:
  explicit VtiParser(const ReadJob& job) : job_(job), outline_(outlineXml(*openAt(0))) {
    const pugi::xml_parse_result result = document_.load_buffer_inplace(
        outline_.markup.data(), outline_.markup.size(), pugi::parse_default, pugi::encoding_utf8);
    root_ = document_.child("VTKFile");
    if (!result || !root_) {
      throw InputError(fmt::format("is not a whole VTK XML file ({}); get a fresh copy",
                                   result ? "no VTKFile element" : toLower(result.description())));
    }
    const std::string kind = toLower(textOf(root_, "type"));
    if (kind == "pimagedata" || kind == "collection") {
      throw InputError("only lists other VTK files; open one of them, or save all as one .vti");
    }
    if (kind != "imagedata") rejectDataSet(textOf(root_, "type"));
    format_ = binaryFormatOf(root_);
  }

  /// The result opens its arrays through this parser.
  ImageData parse() {
    const Element element = root_.child("ImageData");
    const auto triple = [&](std::string_view name, double fallback) {
      const std::vector<double> values = numbersOf(element, name, {fallback, fallback, fallback});
      return glm::dvec3{values[0], values[1], values[2]};
    };
    ImageData image{
        .points = findPieces(element),
        .origin = triple("Origin", 0),
        .spacing = triple("Spacing", 1),
        .direction = directionOf(numbersOf(element, "Direction", {1, 0, 0, 0, 1, 0, 0, 0, 1}))};
    if (extentOf(element, "WholeExtent") != image.points) {
      job_.warn("its pieces do not match its WholeExtent, so the box around them was opened");
    }
    for (const bool onCells : {false, true}) {
      const std::vector<Element> arrays = arraysOf(pieces_[0].element, onCells);
      for (std::size_t index = 0; index < arrays.size(); ++index) {
        DataArray array = describeArray(arrays[index]);
        array.onCells = onCells;
        array.open = [this, array, index, points = image.points] {
          return openJoined(array, index, points);
        };
        image.arrays.push_back(std::move(array));
      }
    }
    image.frames = countFrames(pieces_[0].element);
    return image;
  }

  /// Appended data is not read to the file's end, where gzip keeps its checksum.
  void verifyChecksum() const {
    if (outline_.appended) openAt(ByteStream::kAll);
  }

 private:
  struct Piece {
    Element element;
    IndexBox points;
  };

  Stream openAt(std::uint64_t place) const {
    Stream file = decodeText(openDecompressed(job_.path, job_.progress));
    if (place > file->position()) file->skip(place - file->position());
    return file;
  }

  // Returns the box around them.
  IndexBox findPieces(Element image) {
    for (const Element piece : image.children("Piece")) {
      if (const auto points = extentOf(piece, "Extent")) pieces_.push_back({piece, *points});
    }
    if (pieces_.empty()) throw InputError("has no Piece with any points; save it with its data");
    glm::ivec3 low = pieces_[0].points.first;
    glm::ivec3 end = low;
    for (const Piece& piece : pieces_) {
      low = glm::min(low, piece.points.first);
      end = glm::max(end, piece.points.first + piece.points.dims);
    }
    return {low, end - low};
  }

  static std::vector<int> timeStepsOf(Element array) {
    std::vector<int> steps;
    for (const std::string_view word : splitWords(textOf(array, "TimeStep"))) {
      const std::int64_t step = parseInteger(word).value_or(-1);
      if (step < 0 || step > 1'000'000'000) rejectAttribute(array, "TimeStep", "count from 0");
      steps.push_back(static_cast<int>(step));
    }
    return steps;
  }

  static int countFrames(Element piece) {
    int frames = 1;
    for (const Element data : piece.children()) {
      for (const Element array : data.children()) {
        for (const int step : timeStepsOf(array)) frames = std::max(frames, step + 1);
      }
    }
    return frames;
  }

  // Those that hold numbers of the job's frame.
  std::vector<Element> arraysOf(Element piece, bool onCells) const {
    std::vector<Element> arrays;
    for (const Element array : piece.child(onCells ? "CellData" : "PointData").children()) {
      const std::string_view tag = array.name();
      if ((tag != "DataArray" && tag != "Array") || !xmlTypeOf(array)) continue;
      const std::vector<int> steps = timeStepsOf(array);
      if (steps.empty() || std::ranges::count(steps, job_.options.frame) > 0) {
        arrays.push_back(array);
      }
    }
    return arrays;
  }

  DataArray describeArray(Element element) const {
    const std::string_view name = textOf(element, "Name");
    const std::string_view components = textOf(element, "NumberOfComponents");
    DataArray array{.name = printable(name),
                    .type = xmlTypeOf(element).value_or(StoredType::UInt8),
                    .components = components.empty() ? 1 : componentsIn(components),
                    .active = !name.empty() && name == textOf(element.parent(), "Scalars"),
                    .text = toLower(textOf(element, "format")) == "ascii"};
    array.colour = array.active && looksLikeColour(array);
    if (!array.text) array.byteOrder = format_.byteOrder;
    return array;
  }

  Stream openJoined(const DataArray& array, std::size_t index, const IndexBox& points) const {
    const auto traits = [](const DataArray& of) {
      return std::tie(of.name, of.type, of.components, of.byteOrder);
    };
    std::vector<ArrayPiece> parts;
    for (const Piece& piece : pieces_) {
      const std::vector<Element> arrays = arraysOf(piece.element, array.onCells);
      if (index >= arrays.size() || traits(describeArray(arrays[index])) != traits(array)) {
        throw InputError("its pieces differ in their arrays; save the image as one piece");
      }
      const IndexBox box = array.onCells ? piece.points.cells() : piece.points;
      if (array.onCells && lacksCells(piece.points, points)) continue;
      const std::uint64_t values = checkedSize(countOf(box.dims), array.components, 1);
      parts.push_back({box, [this, element = arrays[index], type = array.type, values] {
                         return openValues(element, type, values);
                       }});
    }
    return joinPieces(std::move(parts), array.onCells ? points.cells() : points,
                      array.components * sizeOf(array.type), job_.progress);
  }

  Stream openValues(Element array, StoredType type, std::uint64_t values) const {
    const int format =
        choiceOf(array, "format", {"ascii", "binary", "appended"}, "use ascii, binary or appended");
    if (format == 0) return decodeNumbers(openInline(array, /*base64=*/false), type);
    Stream source;
    if (format == 1) source = openInline(array, /*base64=*/true);
    if (format == 2) source = openAppended(array);
    BinaryFormat binary = format_;
    binary.compressor = static_cast<Compressor>(
        choiceOf(root_, "compressor", {"", "vtkzlibdatacompressor", "vtklz4datacompressor"},
                 "save it with zlib, LZ4 or no compression"));
    if (toLower(textOf(array, "type")) == "bit") {
      return unpackBits(decodeArray(std::move(source), binary, (values + 7) / 8), values);
    }
    return decodeArray(std::move(source), binary, checkedSize(values, 1, sizeOf(type)));
  }

  Stream openInline(Element array, bool base64) const {
    const auto isText = [](Element child) { return child.type() == pugi::node_pcdata; };
    if (std::count_if(array.begin(), array.end(), isText) > 1) {
      throw InputError("has a tag or a comment among the values of an array; remove it");
    }
    const TextPlace place = TextPlace::parse(array.find_child(isText).value());
    Stream text = firstBytes(openAt(place.start), place.size);
    if (base64) return decodeBase64(std::move(text), place.broken);
    return text;
  }

  Stream openAppended(Element array) const {
    if (!outline_.appended) throw InputError("lacks its AppendedData; get a fresh copy");
    const std::int64_t offset = parseInteger(textOf(array, "offset")).value_or(-1);
    if (offset < 0) rejectAttribute(array, "offset", "give a count of bytes");
    const bool raw = choiceOf(root_.child("AppendedData"), "encoding", {"raw", "base64"},
                              "use raw or base64") == 0;
    Stream data = openAt(*outline_.appended + offset);
    if (raw) return data;
    return decodeBase64(std::move(data), /*broken=*/false);
  }

  const ReadJob& job_;
  XmlOutline outline_;
  pugi::xml_document document_;
  Element root_;
  BinaryFormat format_;
  std::vector<Piece> pieces_;
};

}  // namespace
}  // namespace vtk

bool isVti(std::string_view head, const ReadJob& /*job*/) {
  const std::string text = vtk::squeezed(head);
  const bool prologue = text.starts_with("<?xml") || text.starts_with("<!--");
  return text.starts_with("<vtkfile") || (prologue && text.find("><vtkfile") != std::string::npos);
}

Volume readVti(const ReadJob& job) {
  vtk::VtiParser parser{job};
  Volume volume = vtk::readImageData(parser.parse(), job);
  parser.verifyChecksum();
  return volume;
}

}  // namespace isoscope::io
