#include "geometry/relay.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

namespace isoscope {
namespace {

// What the threads of a relay share.
class Arrivals {
 public:
  explicit Arrivals(std::int64_t pieces) : arrived_(pieces) {}

  std::optional<std::int64_t> claim() {
    const std::scoped_lock lock{mutex_};
    if (failure_ || claimed_ == std::ssize(arrived_)) return std::nullopt;
    return claimed_++;
  }

  void note(std::int64_t piece) {
    const std::scoped_lock lock{mutex_};
    arrived_[piece] = true;
    while (unbroken_ < std::ssize(arrived_) && arrived_[unbroken_]) ++unbroken_;
    if (unbroken_ >= awaited_) changed_.notify_all();
  }

  // Waits for the first `count` pieces. False if the relay is over.
  bool await(std::int64_t count) {
    std::unique_lock lock{mutex_};
    awaited_ = count;
    changed_.wait(lock, [&] { return failure_ || unbroken_ >= count; });
    return !failure_ && unbroken_ < std::ssize(arrived_);
  }

  template <class Work>
  void guard(Work work) {
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock{mutex_};
      if (!failure_) failure_ = std::current_exception();
      changed_.notify_all();
    }
  }

  // Once the other threads have ended.
  void throwIfFailed() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<bool> arrived_;
  std::int64_t claimed_ = 0;
  std::int64_t unbroken_ = 0;
  std::int64_t awaited_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void Relay::run() const {
  Arrivals arrivals{pieces};
  const auto fetchAll = [&](int fetcher) {
    while (const auto piece = arrivals.claim()) {
      fetch(fetcher, *piece);
      arrivals.note(*piece);
    }
  };
  const auto followAll = [&] {
    for (const std::int64_t mark : marks) {
      if (mark >= pieces || !arrivals.await(mark)) return;
      follow();
    }
  };

  std::vector<std::jthread> others;
  arrivals.guard([&] {
    if (!marks.empty()) others.emplace_back([&] { arrivals.guard(followAll); });
    for (int fetcher = 1; fetcher < fetchers; ++fetcher) {
      others.emplace_back([&, fetcher] { arrivals.guard([&] { fetchAll(fetcher); }); });
    }
    fetchAll(0);
  });
  others.clear();
  arrivals.throwIfFailed();
}

}  // namespace isoscope
