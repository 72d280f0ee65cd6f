#include "io/npy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "io/binary_fields.hpp"
#include "io/input_file.hpp"
#include "io/read_transposed.hpp"

namespace isoscope::io {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

struct NpyType {
  std::string_view code;
  StoredType type;
};

constexpr NpyType kNpyTypes[] = {
    {"b1", StoredType::Bool},    {"u1", StoredType::UInt8},   {"i1", StoredType::Int8},
    {"u2", StoredType::UInt16},  {"i2", StoredType::Int16},   {"u4", StoredType::UInt32},
    {"i4", StoredType::Int32},   {"u8", StoredType::UInt64},  {"i8", StoredType::Int64},
    {"f2", StoredType::Float16}, {"f4", StoredType::Float32}, {"f8", StoredType::Float64}};

// A zip archive whose first member is an array.
bool isNpz(std::string_view head) {
  constexpr std::size_t kNameOffset = 30;
  if (!head.starts_with("PK\3\4") || head.size() < kNameOffset) return false;
  const auto length = BinaryFields{head, ByteOrder::Little}.at<std::uint16_t>(26);
  return head.substr(kNameOffset, length).ends_with(".npy");
}

[[noreturn]] void rejectNpyHeader(std::string_view fault) {
  throw InputError(
      fmt::format("its NumPy header {}; the file is damaged, so get a fresh copy", fault));
}

// The Python dictionary that describes the array, with one kind of quote and no white space.
std::string readDictionary(ByteStream& stream) {
  constexpr std::size_t kLongest = 1 << 20;
  constexpr std::size_t kLongestPreamble = 12;
  const std::string_view head = stream.peek(kLongestPreamble);
  if (isNpz(head)) {
    throw InputError("is a .npz archive of arrays; unzip it and open a .npy file from it");
  }
  if (!head.starts_with(kNpyMagic)) {
    throw InputError("does not start like a NumPy file; write it with numpy.save");
  }
  if (head.size() < kLongestPreamble) rejectNpyHeader("is cut short");
  const BinaryFields fields{head, ByteOrder::Little};
  const int version = fields.at<std::uint8_t>(6);
  if (version < 1 || version > 3) {
    throw InputError(fmt::format("is of NumPy format {}; save it as version 1, 2 or 3", version));
  }
  const std::size_t length =
      version == 1 ? fields.at<std::uint16_t>(8) : fields.at<std::uint32_t>(8);
  if (length > kLongest) rejectNpyHeader("is impossibly long");
  stream.skip(version == 1 ? 10 : 12);
  std::string text(length, 0);
  if (stream.read(text) < length) rejectNpyHeader("is cut short");
  std::erase_if(text, [](char letter) { return trim({&letter, 1}).empty(); });
  std::ranges::replace(text, '"', '\'');
  if (!text.starts_with('{') || !text.ends_with('}')) rejectNpyHeader("is not a dictionary");
  return text;
}

// The dictionary from the value of `key` on.
std::string_view entryOf(std::string_view dictionary, std::string_view key) {
  const std::string label = fmt::format("'{}':", key);
  const std::size_t at = dictionary.find(label);
  if (at == std::string_view::npos) rejectNpyHeader(fmt::format("has no \"{}\"", key));
  return dictionary.substr(at + label.size());
}

ArrayLayout npyElements(std::string_view entry) {
  if (!entry.starts_with('\'')) {
    throw InputError("holds a structured array; save one of its fields, as array['name']");
  }
  const std::string_view dtype = entry.substr(1, entry.find('\'', 1) - 1);
  const std::string_view code = dtype.substr(dtype.find_first_of("<>|=") == 0 ? 1 : 0);
  if (code.starts_with('O')) {
    throw InputError("holds pickled Python objects, which are not read; save an array of numbers");
  }
  const auto* known = std::ranges::find(kNpyTypes, code, &NpyType::code);
  if (known == std::end(kNpyTypes)) {
    throw InputError(fmt::format(
        "has dtype {}, but only bool, integers and float16 to float64 are read; convert it with "
        "astype, or abs if it is complex",
        excerpt(dtype)));
  }
  ArrayLayout layout{known->type};
  if (dtype.starts_with('<')) layout.byteOrder = ByteOrder::Little;
  if (dtype.starts_with('>')) layout.byteOrder = ByteOrder::Big;
  return layout;
}

std::vector<std::int64_t> npyShape(std::string_view entry) {
  const std::size_t end = entry.find(')');
  if (!entry.starts_with('(') || end == std::string_view::npos) rejectNpyHeader("has no shape");
  auto items = split(entry.substr(1, end - 1), ",");
  if (items.back().empty()) items.pop_back();
  std::vector<std::int64_t> shape;
  for (std::string_view item : items) {
    if (item.ends_with('L')) item.remove_suffix(1);  // Python 2's long integers
    const std::int64_t size = parseInteger(item).value_or(-1);
    if (size < 0) rejectNpyHeader("has a size of " + excerpt(item));
    if (size == 0) throw InputError("holds an empty array; save one with samples in it");
    shape.push_back(size);
  }
  while (shape.size() > 5 && shape.front() == 1) shape.erase(shape.begin());
  if (shape.size() < 2 || shape.size() > 5) {
    throw InputError(fmt::format("has shape {}, but 2 to 5 axes are read; reshape it to [z, y, x]",
                                 excerpt(entry.substr(0, end + 1))));
  }
  if (shape.size() == 2) shape.insert(shape.begin(), 1);
  return shape;
}

// In the order of the shape: [frame, channel, z, y, x], or [frame, z, y, x, channel] if the last
// axis is as short as a pixel's values are and the two before it are not.
std::vector<ArrayAxis> npyAxes(const std::vector<std::int64_t>& shape) {
  constexpr std::int64_t kMostInPixel = 4;
  const std::size_t rank = shape.size();
  std::vector<ArrayAxis> axes(rank);
  for (std::size_t axis = 0; axis < rank; ++axis) axes[axis].size = shape[axis];
  if (rank == 3) return axes;
  const bool channelsLast =
      shape.back() <= kMostInPixel && std::min(shape[rank - 2], shape[rank - 3]) > kMostInPixel;
  if (rank == 5 || !channelsLast) axes.front().role = AxisRole::Frame;
  if (rank == 5 || channelsLast) axes[channelsLast ? rank - 1 : 1].role = AxisRole::Channel;
  return axes;
}

// Whether the last axis, though taken as x, is shorter than the three before it, as channels are.
bool mayEndInChannels(const std::vector<ArrayAxis>& axes) {
  return axes.size() > 3 && axes.back().role == AxisRole::Space &&
         std::all_of(axes.end() - 4, axes.end() - 1,
                     [&](const ArrayAxis& axis) { return axis.size > axes.back().size; });
}

}  // namespace

bool isNpy(std::string_view head, const ReadJob& /*job*/) {
  return head.starts_with(kNpyMagic) || isNpz(head);
}

Volume readNpy(const ReadJob& job) {
  const auto open = [&](std::uint64_t) { return openDecompressed(job.path, job.progress); };
  const Stream stream = open(0);
  const std::string dictionary = readDictionary(*stream);
  const ArraySource source{.open = open, .offset = stream->position()};

  ArrayLayout layout = npyElements(entryOf(dictionary, "descr"));
  layout.axes = npyAxes(npyShape(entryOf(dictionary, "shape")));
  const std::string_view order = entryOf(dictionary, "fortran_order");
  const bool fortran = order.starts_with("True");
  if (!fortran && !order.starts_with("False")) rejectNpyHeader("gives no memory order");

  if (mayEndInChannels(layout.axes)) {
    job.warn(fmt::format(
        "its first axis is taken as frames and its last, of {}, as x; if the last is channels, "
        "save numpy.moveaxis(array, -1, -4)",
        layout.axes.back().size));
  }
  if (const auto [size, role] = layout.axes.back(); role == AxisRole::Channel && size > 1) {
    if (size >= 3 && layout.type == StoredType::UInt8 && !fortran) {
      layout.components = static_cast<int>(size);
      layout.axes.pop_back();
    } else {
      job.warn(
          fmt::format("its last axis, of {}, is taken as channels; choose with --channel", size));
    }
  }
  // Turning the transform instead would make --spacing and --crop depend on the memory order.
  if (fortran) return readTransposed({.format = "npy"}, layout, source, job);
  std::ranges::reverse(layout.axes);
  return streamArray({.format = "npy"}, layout, source, job);
}

}  // namespace isoscope::io
