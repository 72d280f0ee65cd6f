#pragma once

#include <memory>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "field/kernel_parts.hpp"
#include "geometry/sink.hpp"

namespace isoscope {

class Backend;

/// A formula's tapes, ready to run on a backend, whose memory all pointers are in. It serves any
/// number of threads, and every call returns with its work complete.
class FieldProgram {
 public:
  virtual ~FieldProgram() = default;

  virtual void fill(const kernel::Inputs& inputs, const kernel::Rows& rows,
                    Progress& progress) const = 0;
  /// Gives the vertices the normals of the slope tape, which is not empty.
  virtual void shade(const kernel::Inputs& inputs, const kernel::Extraction& extraction,
                     const MeshSpan& mesh, const Progress& progress) const = 0;
};

/// The backend works, but cannot compile formulas. Its text gives the reason and the remedy.
class NoCompiler : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// A program for `backend`, which has to outlive it, that runs `onHost` and copies.
std::shared_ptr<const FieldProgram> throughHost(std::shared_ptr<const FieldProgram> onHost,
                                                const Backend& backend);

}  // namespace isoscope
