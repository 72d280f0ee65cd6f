#include "scene/worker.hpp"

#include <exception>
#include <utility>

namespace isoscope {

Worker::Worker(std::function<void()> wake) : wake_(std::move(wake)) {}

Worker::~Worker() {
  cancel();
  {
    const std::scoped_lock lock{mutex_};
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Worker::start(Job job) {
  cancel();
  progress_ = std::make_shared<Progress>([this](const Progress::State& /*state*/) { wake_(); });
  {
    const std::scoped_lock lock{mutex_};
    waiting_ = std::move(job);
    waitingProgress_ = progress_;
  }
  changed_.notify_all();
}

void Worker::cancel() {
  const std::scoped_lock lock{mutex_};
  if (progress_) std::exchange(progress_, nullptr)->cancel();
  waiting_ = nullptr;
  ready_ = nullptr;
}

void Worker::deliver() {
  Delivery delivery;
  {
    const std::scoped_lock lock{mutex_};
    delivery = std::exchange(ready_, nullptr);
  }
  if (!delivery) return;
  progress_ = nullptr;
  delivery();
}

void Worker::wait() {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [this] { return !busy() || ready_; });
}

std::optional<Progress::State> Worker::progress() const {
  if (!busy()) return std::nullopt;
  return progress_->state();
}

void Worker::run() {
  while (true) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [this] { return stopping_ || waiting_; });
    if (stopping_) return;
    const Job job = std::exchange(waiting_, nullptr);
    const auto progress = std::move(waitingProgress_);
    lock.unlock();

    Delivery delivery;
    try {
      delivery = job(*progress);
    } catch (...) {
      delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
    }

    lock.lock();
    if (!progress->cancelled()) ready_ = std::move(delivery);
    lock.unlock();
    changed_.notify_all();
    wake_();
  }
}

}  // namespace isoscope
