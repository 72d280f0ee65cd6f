#pragma once

#include <memory>
#include <string>

#include "geometry/backend.hpp"
#include "scene/scene.hpp"

namespace isoscope {

enum class BackendWish { Auto, Cuda, Cpu };

struct ChosenBackend {
  std::shared_ptr<const Backend> backend;
  /// Why it is not CUDA; empty if it is.
  std::string whyNotCuda;
};

/// Throws DeviceError if CUDA is asked for by name and does not work.
ChosenBackend chooseBackend(BackendWish wish);
/// The same before a source is loaded: the disk fetches its file while CUDA starts.
ChosenBackend chooseBackendFor(const Source& source, BackendWish wish);

}  // namespace isoscope
