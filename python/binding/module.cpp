#include "core/error.hpp"
#include "python/binding/freeing.hpp"
#include "python/binding/parts.hpp"

namespace isoscope::python {
namespace {

const char* kindOf(const Error& error) {
  if (dynamic_cast<const UsageError*>(&error) != nullptr) return "UsageError";
  if (dynamic_cast<const InputError*>(&error) != nullptr) return "InputError";
  if (dynamic_cast<const OutputError*>(&error) != nullptr) return "OutputError";
  if (dynamic_cast<const LimitError*>(&error) != nullptr) return "LimitError";
  if (dynamic_cast<const DeviceError*>(&error) != nullptr) return "DeviceError";
  return "Error";
}

void raiseInPython(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    if (dynamic_cast<const Cancelled*>(&error) != nullptr && PyErr_CheckSignals() != 0) return;
    const nb::object kind = nb::module_::import_("isoscope._errors").attr(kindOf(error));
    const nb::object inKeywords = nb::module_::import_("isoscope._options").attr("in_keywords");
    PyErr_SetObject(kind.ptr(), inKeywords(textFrom(error.what())).ptr());
  }
}

}  // namespace

nb::str textFrom(std::string_view text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

}  // namespace isoscope::python

// NOLINTNEXTLINE(readability-identifier-naming, performance-unnecessary-value-param): nanobind's
NB_MODULE(_core, module) {
  using namespace isoscope::python;
  module.attr("VERSION") = ISOSCOPE_VERSION;
  // A traceback that is kept until the end holds our objects, which is no leak.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raiseInPython);
  finishFreeingAtExit();
  bindJob(module);
  bindSources(module);
  bindSettings(module);
  bindMeshes(module);
  bindPictures(module);
}
