#pragma once

#include <string>
#include <string_view>

namespace isoscope::io::dicom {

/// The code points of `text` under a Specific Character Set (PS3.3 C.12.1.1.2), with its escape
/// sequences. Without one it is UTF-8 or else Latin-1. What cannot be decoded becomes "?".
std::wstring decodeText(std::string_view text, std::string_view characterSet);

std::string toUtf8(std::wstring_view text);

}  // namespace isoscope::io::dicom
