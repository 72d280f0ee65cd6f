#include "io/zarr/array_metadata.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <cstring>
#include <numeric>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/zarr/json_file.hpp"

namespace isoscope::io::zarr {
namespace {

struct TypeName {
  std::string_view format2;
  std::string_view format3;
  StoredType type;
  Meaning meaning = Meaning::Number;
};

constexpr TypeName kTypeNames[] = {{"b1", "bool", StoredType::UInt8, Meaning::Bool},
                                   {"u1", "uint8", StoredType::UInt8},
                                   {"i1", "int8", StoredType::Int8},
                                   {"u2", "uint16", StoredType::UInt16},
                                   {"i2", "int16", StoredType::Int16},
                                   {"u4", "uint32", StoredType::UInt32},
                                   {"i4", "int32", StoredType::Int32},
                                   {"u8", "uint64", StoredType::UInt64},
                                   {"i8", "int64", StoredType::Int64},
                                   {"f2", "float16", StoredType::UInt16, Meaning::Float16},
                                   {"f4", "float32", StoredType::Float32},
                                   {"f8", "float64", StoredType::Float64}};

constexpr std::size_t kMostAxes = 32;
constexpr std::size_t kMostCodecs = 8;

// Null if the folder is not an array.
Json readArrayJson(const std::filesystem::path& folder, const Progress& progress) {
  Json json = readJson(folder / "zarr.json", progress);
  if (json.is_null()) return readJson(folder / ".zarray", progress);
  return textIn(json, "node_type") == "array" ? json : Json{};
}

// Format 3 writes an extension as its name, or as an object with a name and a configuration.
std::string extensionName(const Json& extension) {
  return extension.is_string() ? extension.get<std::string>() : textIn(extension, "name");
}

const Json& settingsOf(const Json& extension) { return member(extension, "configuration"); }

Indices sizesIn(const Json& json, const char* key, std::size_t rank) {
  Indices sizes = integersIn(json, key);
  double count = 1;
  for (const std::int64_t size : sizes) count *= static_cast<double>(size);
  if (sizes.size() != rank || count < 1 || count > 0x1p56) {
    rejectMember(json, key, fmt::format("give {} sizes of 1 or more that a file can hold", rank));
  }
  return sizes;
}

void setType(ArrayMetadata& array, const Json& json, const char* key, std::string_view name) {
  for (const TypeName& known : kTypeNames) {
    if (name != known.format2 && name != known.format3) continue;
    array.type = known.type;
    array.meaning = known.meaning;
    return;
  }
  rejectMember(json, key, "save the array as booleans, integers or floats");
}

char separatorIn(const Json& json, const char* key, const char* fallback) {
  const std::string separator = textIn(json, key, fallback);
  if (separator != "/" && separator != ".") rejectMember(json, key, R"(use "/" or ".")");
  return separator[0];
}

std::uint16_t float16Bits(double value) {
  if (std::isnan(value)) return 0x7E00;
  const double size = std::min(std::abs(value), 65536.0);  // which has the bits of infinity
  const int exponent = size < 0x1p-14 ? -14 : std::ilogb(size);
  const auto bits = ((exponent + 14) << 10) + std::lrint(std::ldexp(size, 10 - exponent));
  return static_cast<std::uint16_t>(bits | (std::signbit(value) ? 0x8000 : 0));
}

template <class T>
std::optional<T> fillValueAs(const Json& fill, Meaning meaning) {
  if (fill.is_null()) return T{};
  if (fill.is_boolean()) return static_cast<T>(fill.get<bool>());
  const std::string text = fill.is_string() ? fill.get<std::string>() : fill.dump();
  const char* end = text.data() + text.size();
  T value{};
  if (std::uint64_t bits = 0;
      text.starts_with("0x") && std::from_chars(text.data() + 2, end, bits, 16).ptr == end) {
    std::memcpy(&value,
                reinterpret_cast<char*>(&bits) +
                    (kNativeOrder == ByteOrder::Big ? sizeof bits - sizeof value : 0),
                sizeof value);
    return value;
  }
  const std::optional<double> number = parseNumber(text);
  if (!number) return std::nullopt;
  if (meaning == Meaning::Float16) return static_cast<T>(float16Bits(*number));
  if constexpr (std::is_integral_v<T>) {
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    const bool whole = stop == end || std::string_view{stop, end} == ".0";
    return error == std::errc{} && whole ? std::optional{value} : std::nullopt;
  } else {
    return static_cast<T>(*number);
  }
}

void readFormat2(const Json& json, ArrayMetadata& array) {
  array.chunkShape = sizesIn(json, "chunks", array.shape.size());
  const std::string type = textIn(json, "dtype");
  setType(array, json, "dtype", type.empty() ? "" : type.substr(1));
  if (type[0] == '>') array.byteOrder = ByteOrder::Big;
  if (type[0] != '<' && type[0] != '>' && sizeOf(array.type) > 1) {
    rejectMember(json, "dtype", "start it with < or > for the byte order");
  }
  const std::string order = textIn(json, "order");
  if (order != "C" && order != "F") rejectMember(json, "order", R"(use "C" or "F")");
  if (order == "F") std::ranges::reverse(array.storageOrder);
  for (const Json& filter : listIn(json, "filters")) {
    const std::string name = textIn(filter, "id");
    if (name != "bitround") array.codecs.push_back(codecNamed(name));  // it has nothing to undo
  }
  if (const Json& compressor = member(json, "compressor"); !compressor.is_null()) {
    array.codecs.push_back(codecNamed(textIn(compressor, "id")));
  }
  if (!member(json, "dimension_separator").is_null()) {
    array.separator = separatorIn(json, "dimension_separator", ".");
  }
}

ByteOrder byteOrderIn(const Json& settings, std::size_t valueSize) {
  const std::string endian = textIn(settings, "endian", valueSize == 1 ? "little" : "");
  if (endian == "little") return ByteOrder::Little;
  if (endian == "big") return ByteOrder::Big;
  rejectMember(settings, "endian", R"(use "little" or "big")");
}

struct CodecChain {
  Indices storageOrder;
  ByteOrder byteOrder = ByteOrder::Little;
  std::vector<Codec> codecs;
};

CodecChain readChain(const Json& json, const char* key, Indices order, std::size_t valueSize) {
  CodecChain chain{std::move(order)};
  bool serialised = false;
  for (const Json& codec : listIn(json, key)) {
    const std::string name = extensionName(codec);
    const Json& settings = settingsOf(codec);
    if (name == "sharding_indexed") {
      throw InputError("has shards within another codec; save it with sharding outermost");
    }
    if (name == "transpose" && !serialised) {
      Indices moved = integersIn(settings, "order");
      if (!std::ranges::is_permutation(moved, chain.storageOrder)) {
        rejectMember(settings, "order", "name each axis once, counting from 0");
      }
      for (std::int64_t& axis : moved) axis = chain.storageOrder[axis];
      chain.storageOrder = moved;
    } else if (name == "bytes" && !serialised) {
      serialised = true;
      chain.byteOrder = byteOrderIn(settings, valueSize);
    } else if (name != "numcodecs.bitround" && name != "bitround") {
      chain.codecs.push_back(codecNamed(name));
    }
  }
  if (!serialised) rejectMember(json, key, R"(list a "bytes" codec)");
  return chain;
}

void readSharding(const Json& settings, ArrayMetadata& array) {
  const Indices shardShape = array.chunkShape;
  array.chunkShape = sizesIn(settings, "chunk_shape", shardShape.size());
  for (std::size_t axis = 0; axis < shardShape.size(); ++axis) {
    if (shardShape[axis] % array.chunkShape[axis] != 0) {
      rejectMember(settings, "chunk_shape", "it must divide the shape of a shard");
    }
    array.chunksPerFile[axis] = shardShape[axis] / array.chunkShape[axis];
  }
  const CodecChain index = readChain(settings, "index_codecs", {}, sizeof(std::uint64_t));
  if (index.codecs.size() > kMostCodecs ||
      std::ranges::count(index.codecs, Codec::Crc32c) != std::ssize(index.codecs)) {
    rejectMember(settings, "index_codecs", "use only bytes and crc32c");
  }
  const std::string location = textIn(settings, "index_location", "end");
  if (location != "start" && location != "end") {
    rejectMember(settings, "index_location", R"(use "start" or "end")");
  }
  array.sharding = {index.byteOrder, index.codecs, location == "end"};
}

void readFormat3(const Json& json, ArrayMetadata& array) {
  setType(array, json, "data_type", extensionName(member(json, "data_type")));
  const Json& grid = member(json, "chunk_grid");
  if (extensionName(grid) != "regular") rejectMember(json, "chunk_grid", "use a regular grid");
  array.chunkShape = sizesIn(settingsOf(grid), "chunk_shape", array.shape.size());
  if (!listIn(json, "storage_transformers").empty()) {
    rejectMember(json, "storage_transformers", "save the array without any");
  }
  const Json& keys = member(json, "chunk_key_encoding");
  array.prefixed = extensionName(keys) == "default";
  if (!array.prefixed && extensionName(keys) != "v2") {
    rejectMember(json, "chunk_key_encoding", R"(use "default" or "v2")");
  }
  array.separator = separatorIn(settingsOf(keys), "separator", array.prefixed ? "/" : ".");

  const Json::array_t& codecs = listIn(json, "codecs");
  const bool sharded = codecs.size() == 1 && extensionName(codecs[0]) == "sharding_indexed";
  if (sharded) readSharding(settingsOf(codecs[0]), array);
  const CodecChain chain = readChain(sharded ? settingsOf(codecs[0]) : json, "codecs",
                                     array.storageOrder, sizeOf(array.type));
  array.storageOrder = chain.storageOrder;
  array.byteOrder = chain.byteOrder;
  array.codecs = chain.codecs;
}

}  // namespace

std::optional<Indices> readShape(const std::filesystem::path& folder, const Progress& progress) {
  const Json json = readArrayJson(folder, progress);
  if (json.is_null()) return std::nullopt;
  return integersIn(json, "shape");
}

ArrayMetadata readArrayMetadata(const std::filesystem::path& folder, const Progress& progress) {
  const Json json = readArrayJson(folder, progress);
  ArrayMetadata array{.folder = folder, .shape = integersIn(json, "shape")};
  if (array.shape.empty() || array.shape.size() > kMostAxes) {
    rejectMember(json, "shape", fmt::format("give 1 to {} sizes", kMostAxes));
  }
  array.chunksPerFile.assign(array.shape.size(), 1);
  array.storageOrder.resize(array.shape.size());
  std::iota(array.storageOrder.begin(), array.storageOrder.end(), 0);

  if (member(json, "zarr_format") == 2) {
    readFormat2(json, array);
  } else if (member(json, "zarr_format") == 3) {
    readFormat3(json, array);
  } else {
    rejectMember(json, "zarr_format", "save it in format 2 or 3");
  }
  if (array.codecs.size() > kMostCodecs) {
    throw InputError(fmt::format("has over {} codecs in a row; save it with fewer", kMostCodecs));
  }
  visitStoredType(array.type, [&]<class T>(T) {
    const std::optional<T> fill = fillValueAs<T>(member(json, "fill_value"), array.meaning);
    if (!fill) rejectMember(json, "fill_value", "give a value of the array's type");
    std::memcpy(array.fillValue.data(), &*fill, sizeof(T));
  });
  return array;
}

}  // namespace isoscope::io::zarr
