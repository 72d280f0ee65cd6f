#pragma once

#include <dlfcn.h>

#include <string>

#include "geometry/field_program.hpp"

namespace isoscope {

/// A function of a library from dlopen. Throws NoCompiler if it lacks it.
template <class Function>
Function* functionOf(void* library, const char* name) {
  void* found = dlsym(library, name);
  if (found == nullptr) throw NoCompiler(std::string{"the CUDA libraries here lack "} + name);
  return reinterpret_cast<Function*>(found);
}

}  // namespace isoscope

#define ISOSCOPE_FUNCTION_OF(library, name) functionOf<decltype(name)>(library, #name)
