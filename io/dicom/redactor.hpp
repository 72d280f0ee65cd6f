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
  Redactor() = default;
  explicit Redactor(std::span<const ImageFile> files);

  /// Printable UTF-8, in which `mark` stands for each stretch that is taken out.
  std::string clean(std::string_view text, std::string_view characterSet = {},
                    std::wstring_view mark = L" ") const;
  /// The last part of a path, of which only short numbers, punctuation and words such as IMG stay,
  /// and only if they are not the patient's. A star stands for each stretch of the rest.
  std::string maskFileName(const std::filesystem::path& path) const;

 private:
  void addNames(const std::wstring& names);
  void addId(const std::wstring& id);
  std::vector<bool> findSecrets(const std::wstring& letters) const;

  std::set<std::wstring> secrets_;
  /// Secrets that are also found with punctuation between their characters.
  std::set<std::wstring> codes_;
};

}  // namespace isoscope::io::dicom
