#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "core/progress.hpp"

namespace isoscope {

/// Runs one job at a time on its own thread. The newest job wins: it cancels the one before.
/// All calls are from the owner's thread.
class Worker {
 public:
  /// Takes in a job's result, on the owner's thread.
  using Delivery = std::function<void()>;
  using Job = std::function<Delivery(Progress&)>;

  /// `wake` is called on the worker's thread when there is progress to show or a result to deliver.
  explicit Worker(std::function<void()> wake);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// Cancels, and waits for the job to notice.
  ~Worker();

  void start(Job job);
  /// Nothing more comes of any job so far.
  void cancel();
  /// If the job has ended, runs its delivery or throws what it threw.
  void deliver();
  /// Blocks until the job has ended.
  void wait();

  /// From start() until the delivery or cancel().
  bool busy() const { return progress_ != nullptr; }
  std::optional<Progress::State> progress() const;

 private:
  void run();

  std::function<void()> wake_;
  std::shared_ptr<Progress> progress_;  // of the newest job

  std::mutex mutex_;
  std::condition_variable changed_;
  Job waiting_;
  std::shared_ptr<Progress> waitingProgress_;
  Delivery ready_;
  bool stopping_ = false;

  std::thread thread_{[this] { run(); }};
};

}  // namespace isoscope
