#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

namespace isoscope {

/// A move-only array that is never zeroed or copied behind the caller's back.
/// `Memory` has allocate(bytes, purpose) and release(pointer).
template <class T, class Memory>
class Array {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Array() = default;
  /// `purpose` completes "not enough memory for ...".
  Array(std::size_t size, std::string_view purpose) { reset(size, purpose); }
  Array(Array&& other) noexcept { *this = std::move(other); }
  Array& operator=(Array&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Array() = default;

  /// Sets the size. It allocates only to grow, and the contents are then undefined.
  void reset(std::size_t size, std::string_view purpose) {
    if (size > capacity_) {
      // An array that grew once will again: leave room, so that a drag seldom allocates.
      const std::size_t capacity = capacity_ == 0 ? size : size + size / 4;
      data_.reset();
      size_ = capacity_ = 0;
      data_.reset(static_cast<T*>(Memory::allocate(capacity * sizeof(T), purpose)));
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
  struct Release {
    void operator()(T* memory) const { Memory::release(memory); }
  };

  std::unique_ptr<T, Release> data_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace isoscope
