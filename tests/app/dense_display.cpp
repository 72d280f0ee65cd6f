// Preloaded into the viewer, this makes GLFW report two pixels per unit of the window, as it does
// on a HiDPI display under Wayland. X11 always has one.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <dlfcn.h>

extern "C" {

void glfwGetWindowSize(GLFWwindow* window, int* width, int* height) {
  glfwGetFramebufferSize(window, width, height);
  if (width != nullptr) *width /= 2;
  if (height != nullptr) *height /= 2;
}

void glfwGetWindowContentScale(GLFWwindow* /*window*/, float* xscale, float* yscale) {
  if (xscale != nullptr) *xscale = 2;
  if (yscale != nullptr) *yscale = 2;
}

GLFWcursorposfun glfwSetCursorPosCallback(GLFWwindow* window, GLFWcursorposfun callback) {
  static const GLFWcursorposfun listener = callback;
  const auto real = reinterpret_cast<decltype(&glfwSetCursorPosCallback)>(
      dlsym(RTLD_NEXT, "glfwSetCursorPosCallback"));
  return real(window, [](GLFWwindow* from, double x, double y) { listener(from, x / 2, y / 2); });
}
}
