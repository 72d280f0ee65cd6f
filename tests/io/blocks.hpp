#pragma once

#include <lz4.h>
#include <zlib.h>

#include <random>
#include <string>
#include <vector>

namespace isoscope::test {

inline std::string zlibBlock(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, 0);
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
            reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), 1);
  return packed.substr(0, size);
}

inline std::string lz4Block(std::string_view bytes) {
  const auto size = static_cast<int>(bytes.size());
  std::string packed(LZ4_compressBound(size), 0);
  packed.resize(LZ4_compress_default(bytes.data(), packed.data(), size, LZ4_compressBound(size)));
  return packed;
}

/// Noise, runs and repeats at many distances, which take a compressor through all its cases.
inline std::string patchwork(std::size_t size) {
  std::minstd_rand random;
  std::string bytes = "a";
  while (bytes.size() < size) {
    const std::size_t length = 1 + random() % (1 << random() % 14);
    const std::size_t distance = 1 + random() % (1 << random() % 17) % bytes.size();
    const bool fresh = random() % 4 == 0;
    for (std::size_t i = 0; i < length; ++i) {
      bytes += fresh ? static_cast<char>(random()) : bytes[bytes.size() - distance];
    }
  }
  return bytes.substr(0, size);
}

/// `bytes` cut short at every `step`th place, and with a bit flipped there.
inline std::vector<std::string> damagedCopies(const std::string& bytes, std::size_t step) {
  std::vector<std::string> copies;
  for (std::size_t at = 0; at < bytes.size(); at += step) {
    copies.push_back(bytes.substr(0, at));
    copies.push_back(bytes);
    copies.back()[at] = static_cast<char>(bytes[at] ^ 1 << at % 8);
  }
  return copies;
}

}  // namespace isoscope::test
