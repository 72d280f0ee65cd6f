#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// The files that a detached header names.
namespace isoscope::io {

/// Removes up to `most` whole numbers, which white space sets apart, from the end of `text`.
std::vector<std::int64_t> takeTrailingIntegers(std::string_view& text, std::size_t most);

/// `pattern` with `number` in place of its %d, which may have a width, a precision or leading
/// zeros. Nothing if it holds anything else that printf would act on: it is untrusted text.
std::optional<std::string> expandFilePattern(std::string_view pattern, std::int64_t number);

/// The file that a header means by `name`. If there is none of just that name, the header may come
/// from Windows (backslashes, Latin-1, any letter case), or the file may have been gzipped since.
std::filesystem::path locateDataFile(const std::filesystem::path& folder, std::string name);

}  // namespace isoscope::io
