#include "python/binding/freeing.hpp"

#include <nanobind/nanobind.h>
#include <pthread.h>

#include <thread>

namespace isoscope::python {
namespace {

namespace nb = nanobind;

// The GIL guards it.
struct Freeing {
  int threads = 0;
  bool isPythonEnding = false;
};

Freeing& freeing() {
  static Freeing state;
  return state;
}

void finishFreeing() {
  freeing().isPythonEnding = true;
  while (freeing().threads > 0) {
    const nb::gil_scoped_release released;
    std::this_thread::yield();
  }
}

}  // namespace

void freeWithoutGil(std::shared_ptr<const void> owned) {
  if (PyGILState_Check() == 0 || freeing().isPythonEnding) return;
  ++freeing().threads;
  {
    const nb::gil_scoped_release released;
    owned.reset();
  }
  --freeing().threads;
}

void finishFreeingAtExit() {
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(finishFreeing));
  pthread_atfork(nullptr, nullptr, [] { freeing().threads = 0; });  // a child has none of them
}

}  // namespace isoscope::python
