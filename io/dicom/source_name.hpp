#pragma once

#include <string>
#include <vector>

#include "io/dicom/redactor.hpp"
#include "io/read_job.hpp"

// Any part of a path that lies with DICOM may name a patient, and not always the one in the files.
// So no folder's name is shown, and a file's only masked.
namespace isoscope::io::dicom {

/// What an error calls a file or folder of DICOM.
std::string maskedName(const std::filesystem::path& path, const Redactor& redactor = {});

/// WithDicom is for pictures, and paths of no known format, in a patient's folder.
enum class Privacy { None, Dicom, WithDicom };

/// Puts the name of a job's source in messages, and keeps a private path out of them.
class SourceName {
 public:
  SourceName(Privacy privacy, const ReadJob& job);

  std::string inError(const std::string& cause) const { return name_ + ": " + masked(cause); }
  /// Sets the title and the descriptions of series, if they would show the path.
  void maskIn(VolumeInfo& info) const;
  /// Readers start their warnings with the path, as they warn before they know the title.
  void rewordWarnings(const std::string& title) const;

 private:
  std::string masked(std::string text) const;

  Privacy privacy_;
  const ReadJob& job_;
  std::string name_;
  std::string folder_;
  /// The names of the folder's files. The longest come first, as one may end in another.
  std::vector<std::string> files_;
};

}  // namespace isoscope::io::dicom
