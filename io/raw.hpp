#pragma once

#include <memory>

#include "core/error.hpp"
#include "core/volume.hpp"
#include "io/raw_guess.hpp"
#include "io/read_job.hpp"

// Bare samples, described by the options or by a name like skull_256x256x256_uint8.raw.
namespace isoscope::io {

/// What it takes to ask the user how a raw file is laid out.
struct RawQuestion {
  RawFile file;
  /// The options, with what the file's name adds.
  ReadOptions known;
  std::vector<RawGuess> guesses;
};

/// The refusal of a raw file whose size or type is not given.
class UndescribedRaw : public InputError {
 public:
  UndescribedRaw(const std::string& message, std::shared_ptr<const RawQuestion> question)
      : InputError(message), question_(std::move(question)) {}

  const std::shared_ptr<const RawQuestion>& question() const { return question_; }

 private:
  std::shared_ptr<const RawQuestion> question_;
};

/// Whether the options or the file's name give the dimensions and the type.
bool describesRaw(const ReadJob& job);
Volume readRaw(const ReadJob& job);
/// Null for a compressed file that is too large to look into.
std::shared_ptr<const RawQuestion> questionAbout(const ReadJob& job);

}  // namespace isoscope::io
