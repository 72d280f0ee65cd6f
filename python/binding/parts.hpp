#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <string_view>

#include "scene/backend_choice.hpp"
#include "scene/dataset.hpp"

// The parts of isoscope._core, which python/isoscope/_core.pyi describes.
namespace isoscope::python {

namespace nb = nanobind;

void bindJob(nb::module_& module);
void bindSettings(nb::module_& module);
void bindSources(nb::module_& module);
void bindMeshes(nb::module_& module);
void bindPictures(nb::module_& module);

struct Loaded {
  ChosenBackend chosen;
  std::shared_ptr<const Dataset> dataset;
};

/// Python cannot hold a pointer to const.
struct Held {
  std::shared_ptr<const HeldData> data;
};

/// Each is started once, as CUDA keeps the formulas that it has compiled. Call it with the GIL.
ChosenBackend sharedBackend(BackendWish wish);

/// What is not UTF-8, as a file name may be, gets replacement characters.
nb::str textFrom(std::string_view text);

template <class... Traits>
bool isOnGpu(const nb::ndarray<Traits...>& array) {
  return array.device_type() == nb::device::cuda::value ||
         array.device_type() == nb::device::cuda_managed::value;
}

}  // namespace isoscope::python
