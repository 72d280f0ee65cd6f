#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace isoscope {

/// A failure that the user can act on. Its text is one line: the file, the cause, the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file that is missing, damaged or not understood.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A file that could not be written.
class OutputError : public Error {
 public:
  using Error::Error;
};

/// An option whose value makes no sense whatever the input. Exit status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// A job beyond the memory at hand or a stated limit.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// An allocation that failed, in bytes.
struct Shortage {
  /// "memory" or "GPU memory".
  const char* memory = "memory";
  std::uint64_t needed = 0;
  /// May be more than is needed, where another limit was met, such as that of ulimit.
  std::uint64_t available = 0;
};

/// A LimitError from which a caller can work out what would fit.
class MemoryError : public LimitError {
 public:
  MemoryError(const std::string& message, Shortage shortage)
      : LimitError(message), shortage_(shortage) {}

  const Shortage& shortage() const { return shortage_; }

 private:
  Shortage shortage_;
};

/// CUDA, OpenGL or the display failed or is missing.
class DeviceError : public Error {
 public:
  using Error::Error;
};

/// Unwinds a job whose Progress was cancelled.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace isoscope
