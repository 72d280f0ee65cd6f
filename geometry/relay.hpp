#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace isoscope {

/// Fetches numbered pieces on several threads, while one more follows behind and uses them.
struct Relay {
  std::int64_t pieces = 0;
  int fetchers = 1;
  /// Fetcher 0 is the thread that calls run(). Each gets its pieces in rising order.
  std::function<void(int fetcher, std::int64_t piece)> fetch;
  /// Rising numbers of pieces.
  std::vector<std::int64_t> marks;
  /// Called for each mark in turn, once all pieces before it are there. It is not called again
  /// after the last piece, so the rest of its work is the caller's.
  std::function<void()> follow;

  /// The first exception stops all threads, and is thrown once they have ended.
  void run() const;
};

}  // namespace isoscope
