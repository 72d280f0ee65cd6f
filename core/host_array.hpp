#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace isoscope {

/// The bytes that this process can still take, under the machine's and its container's limits.
std::uint64_t availableHostMemory();

/// Uninitialised and 64-byte aligned; release with std::free. Throws LimitError, naming `purpose`,
/// when the memory is not there: Linux would grant it and kill the process later.
void* allocateHostMemory(std::size_t bytes, std::string_view purpose);

/// A move-only array that is never zeroed or copied behind the caller's back.
template <class T>
class HostArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  HostArray() = default;
  /// `purpose` completes "not enough memory for ...".
  HostArray(std::size_t size, std::string_view purpose) { reset(size, purpose); }
  HostArray(HostArray&& other) noexcept { *this = std::move(other); }
  HostArray& operator=(HostArray&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~HostArray() = default;

  /// Sets the size and leaves the contents undefined. Allocates only to grow.
  void reset(std::size_t size, std::string_view purpose) {
    if (size > capacity_) {
      // An array that grew once will again: leave room, so that a drag seldom allocates.
      const std::size_t capacity = capacity_ == 0 ? size : size + size / 4;
      data_.reset();
      size_ = capacity_ = 0;
      data_.reset(static_cast<T*>(allocateHostMemory(capacity * sizeof(T), purpose)));
      capacity_ = capacity;
    }
    size_ = size;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_.get(); }
  const T* data() const { return data_.get(); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

 private:
  struct Free {
    void operator()(T* memory) const { std::free(memory); }
  };

  std::unique_ptr<T, Free> data_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace isoscope
