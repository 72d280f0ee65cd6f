#include "io/dicom/source_name.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/dicom/folder.hpp"

namespace isoscope::io::dicom {
namespace {

bool namesFolder(const std::filesystem::path& path) {
  std::error_code ignored;
  return !path.has_filename() || std::filesystem::is_directory(path, ignored);
}

void replaceEach(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
}

}  // namespace

std::string maskedName(const std::filesystem::path& path, const Redactor& redactor) {
  return namesFolder(path) ? "DICOM folder"
                           : fmt::format("DICOM \"{}\"", redactor.maskFileName(path));
}

SourceName::SourceName(Privacy privacy, const ReadJob& job) : privacy_(privacy), job_(job) {
  if (privacy != Privacy::WithDicom) {
    name_ = privacy == Privacy::Dicom ? maskedName(job.path) : job.path.string();
    return;
  }
  const bool isFolder = namesFolder(job.path);
  name_ = isFolder ? "Folder with DICOM"
                   : fmt::format("\"{}\" beside DICOM", Redactor{}.maskFileName(job.path));
  const std::filesystem::path folder = isFolder ? job.path : job.path.parent_path();
  folder_ = printable(folder.string());
  std::error_code error;
  for (std::filesystem::directory_iterator entry{folder.empty() ? "." : folder, error};
       !error && entry != end(entry); entry.increment(error)) {
    // Slices need no extension, but a short or bare name would match words of the message.
    std::string name = printable(entry->path().filename().string());
    const bool numbered = name.size() > 4 && name.find_first_of("0123456789") != std::string::npos;
    if (numbered || isPicture(name)) files_.push_back(std::move(name));
  }
  std::ranges::sort(files_, std::greater{}, &std::string::size);
}

void SourceName::maskIn(VolumeInfo& info) const {
  if (privacy_ != Privacy::WithDicom) return;
  info.title = "Pictures";
  for (Series& series : info.allSeries) series.description = masked(series.description);
}

void SourceName::rewordWarnings(const std::string& title) const {
  const std::string path = printable(job_.path.string() + ": ");
  const std::string start = printable(title.empty() ? name_ : title) + ": ";
  for (const std::string& warning : job_.progress.takeWarnings()) {
    job_.progress.warn(warning.starts_with(path) ? start + masked(warning.substr(path.size()))
                                                 : warning);
  }
}

std::string SourceName::masked(std::string text) const {
  if (privacy_ != Privacy::WithDicom) return text;
  text = printable(text);
  if (!folder_.empty()) {
    replaceEach(text, '"' + folder_ + '"', "\"*\"");
    replaceEach(text, folder_.ends_with('/') ? folder_ : folder_ + '/', "*/");
  }
  // What is quoted from a header may be the name of a file that is missing.
  for (std::size_t open = 0; (open = text.find('"', open)) != std::string::npos;) {
    ++open;
    const std::size_t size = text.find('"', open) - open;
    const std::string hidden = Redactor{}.maskFileName(text.substr(open, size));
    text.replace(open, size, hidden);
    open += hidden.size() + 1;
  }
  for (const std::string& name : files_) {
    if (text.find(name) != std::string::npos)
      replaceEach(text, name, Redactor{}.maskFileName(name));
  }
  return text;
}

}  // namespace isoscope::io::dicom
