#pragma once

#include <functional>
#include <optional>
#include <string>

namespace isoscope {

struct Notice {
  enum class Kind { News, Warning, Failure };

  Kind kind = Kind::News;
  std::string text;
  /// Whether it says why the meshes on show are empty, and so holds only until others are.
  bool isAboutMeshes = false;
  /// The scene's step that should mend that.
  std::optional<int> step;
};

/// Runs `work`, and gives what it threw, if anything.
std::optional<Notice> failureOf(const std::function<void()>& work);

}  // namespace isoscope
