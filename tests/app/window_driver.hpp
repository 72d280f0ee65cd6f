#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/image.hpp"
#include "tests/app/process.hpp"

namespace isoscope::test {

/// Runs the viewer on a display of its own (Xvfb, or $ISOSCOPE_TEST_DISPLAY), and uses it as a
/// person would. Places are in the window's pixels. Whatever waits throws after a minute.
class WindowDriver {
 public:
  /// `settings` are NAME=VALUE for the viewer's environment.
  WindowDriver(const Arguments& arguments, const std::filesystem::path& workingFolder,
               const Arguments& settings = {});
  ~WindowDriver();

  Process& viewer() { return *viewer_; }
  std::string title() const;
  Image picture() const;
  /// Waits for the window to show something, which `what` describes, and then to come to rest.
  Image waitFor(const std::string& what, const std::function<bool(const Image&)>& shows);
  /// Waits until the viewer has stopped using the processor.
  Image waitForRest();

  void moveTo(glm::ivec2 place);
  /// Runs xdotool, as in {"mousedown", "1"} or {"key", "f"}.
  void xdotool(const Arguments& arguments);
  void click(glm::ivec2 place);
  void drag(glm::ivec2 from, glm::ivec2 to, int button = 1);
  /// Drops a file on the window, as a file manager does.
  void drop(const std::filesystem::path& path);
  void resize(glm::ivec2 size);
  /// Tells the window that it was minimised or restored, as a window manager does.
  void setMinimised(bool minimised);
  /// Presses the window's close button, and waits for the viewer's end.
  Outcome close();

 private:
  struct Connection;

  std::optional<Process> server_;
  std::string displayName_;
  std::unique_ptr<Connection> x_;
  std::unique_ptr<Process> viewer_;
};

/// Polls `holds` until it is true.
void waitUntil(const std::string& what, const std::function<bool()>& holds);

}  // namespace isoscope::test
