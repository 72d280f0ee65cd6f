#pragma once

#include <set>
#include <span>
#include <string>

#include "io/dicom/image_file.hpp"

namespace isoscope::io::dicom {

/// Takes the names and IDs of the patients of some files out of text, whatever its case and
/// accents.
class Redactor {
 public:
  explicit Redactor(std::span<const ImageFile> files);

  /// Printable UTF-8, in which `mark` stands for each stretch that is taken out.
  std::string clean(std::string_view text, std::string_view characterSet = {},
                    std::wstring_view mark = L" ") const;

 private:
  void addNames(const std::wstring& names);

  std::set<std::wstring> secrets_;
};

}  // namespace isoscope::io::dicom
