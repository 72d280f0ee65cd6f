#include "app/commands/commands.hpp"
#include "app/commands/report.hpp"
#include "app/commands/terminal.hpp"
#include "app/viewer/window.hpp"
#include "core/error.hpp"
#include "render/gl_device.hpp"
#include "render/offscreen_context.hpp"
#include "render/renderer.hpp"
#include "scene/drawn_meshes.hpp"

namespace isoscope {
namespace {

// What one way of getting OpenGL came to. A window and an offscreen context may be on different
// cards.
struct GraphicsCheck {
  std::string failure;
  GlDevice device;
  Route route;
};

// Meshes a small field the way the viewer would, and compiles the shaders.
template <class Context, class... Arguments>
GraphicsCheck check(const ChosenBackend& chosen, Arguments... arguments) {
  try {
    const Context context{arguments...};
    const Renderer renderer;
    DrawnMeshes meshes{chosen, [] {}};
    Scene scene{Field{.resolution = glm::ivec3{16}}};
    Progress progress;
    const auto dataset = loadDataset(*chosen.backend, scene.source, progress);
    chooseFirstSurface(scene, *dataset);
    meshes.finish(dataset, planOf(scene, *dataset));
    return {"", currentGlDevice(), meshes.route()};
  } catch (const Error& error) {
    return {error.what()};
  }
}

Json describe(const GraphicsCheck& check) {
  if (!check.failure.empty()) return {{"works", false}, {"reason", check.failure}};
  return {{"works", true},
          {"renderer", check.device.renderer},
          {"version", check.device.version},
          {"software", check.device.software},
          {"interop", check.route.kind == Route::Kind::Interop},
          {"route", check.route.name()},
          {"reason", check.route.reason}};
}

void addLines(Lines& lines, std::string_view label, const GraphicsCheck& check) {
  if (!check.failure.empty()) {
    lines.add(label, "no: " + check.failure);
    return;
  }
  lines.add(label, fmt::format("{}, OpenGL {}", check.device.renderer, check.device.version));
  if (check.device.software) {
    lines.add("", "it draws on the CPU, slowly; if there is a graphics card, install its driver");
  }
  lines.add("", fmt::format("meshes by {}: {}", check.route.name(), check.route.reason));
}

}  // namespace

void runDoctor(const Settings& settings) {
  Terminal terminal;
  const ChosenBackend best = chooseBackend(BackendWish::Auto);
  const ChosenBackend chosen = chooseBackend(settings.backend);
  const std::string cpu = chooseBackend(BackendWish::Cpu).backend->device();
  const bool hasCuda = best.whyNotCuda.empty();
  const auto window = check<Window>(chosen, glm::ivec2{64}, Window::Visibility::Hidden);
  const auto offscreen = check<OffscreenContext>(chosen);

  if (settings.json) {
    const Json cuda = hasCuda ? Json{{"works", true}, {"device", best.backend->device()}}
                              : Json{{"works", false}, {"reason", best.whyNotCuda}};
    terminal.finish(textOf(Json{{"backend", chosen.backend->name()},
                                {"cpu", {{"works", true}, {"device", cpu}}},
                                {"cuda", cuda},
                                {"window", describe(window)},
                                {"offscreen", describe(offscreen)}}));
  } else {
    Lines lines;
    lines.add("CPU", cpu);
    lines.add("CUDA", hasCuda ? best.backend->device() : "no: " + best.whyNotCuda);
    addLines(lines, "window", window);
    addLines(lines, "offscreen", offscreen);
    terminal.finish(lines.text());
  }
}

}  // namespace isoscope
