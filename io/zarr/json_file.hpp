#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/progress.hpp"

namespace isoscope::io::zarr {

using Json = nlohmann::json;

/// Null if there is no such file. Python's bare NaN and Infinity become strings.
Json readJson(const std::filesystem::path& path, const Progress& progress);

/// Null if `object` is not one, or lacks that key.
const Json& member(const Json& object, const char* key);

// These throw InputError, naming `key`, for a value of another kind.
/// `fallback` stands for null.
std::string textIn(const Json& object, const char* key, const char* fallback = "");
/// Null is an empty list.
const Json::array_t& listIn(const Json& object, const char* key);
std::vector<std::int64_t> integersIn(const Json& object, const char* key);

[[noreturn]] void rejectMember(const Json& object, const char* key, std::string_view remedy);

}  // namespace isoscope::io::zarr
