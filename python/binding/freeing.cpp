#include "python/binding/freeing.hpp"

#include <nanobind/nanobind.h>
#include <pthread.h>

#include <chrono>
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

// PyGILState_Check always says yes once there has been a subinterpreter.
bool holdsGil() {
#if PY_VERSION_HEX >= 0x030D0000
  const PyThreadState* holder = PyThreadState_GetUnchecked();
#else
  const PyThreadState* holder = _PyThreadState_UncheckedGet();
#endif
  return holder != nullptr && holder == PyGILState_GetThisThreadState();
}

void finishFreeing() {
  freeing().isPythonEnding = true;
  while (freeing().threads > 0) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();  // a user's finaliser may block
    const nb::gil_scoped_release released;
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
}

}  // namespace

void freeWithoutGil(std::shared_ptr<const void> owned) {
  if (!holdsGil() || freeing().isPythonEnding) return;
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
