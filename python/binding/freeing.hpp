#pragma once

#include <memory>

// Freeing on a card waits for all its work. With the GIL held, that would stall Python's other
// threads, and deadlock where one needs the GIL inside a CUDA call, as under compute-sanitizer.
namespace isoscope::python {

/// From any thread, with the GIL or without.
void freeWithoutGil(std::shared_ptr<const void> owned);

/// The same object, whose last owner frees it in that way.
template <class T>
std::shared_ptr<T> freedWithoutGil(std::shared_ptr<T> owned) {
  T* object = owned.get();
  return {object,
          [kept = std::move(owned)](T* /*object*/) mutable { freeWithoutGil(std::move(kept)); }};
}

/// Makes Python's end wait for such threads: it would abort when one took the GIL back.
void finishFreeingAtExit();

}  // namespace isoscope::python
