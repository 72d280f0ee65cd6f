#pragma once

#include "app/viewer/notice_board.hpp"
#include "scene/worker.hpp"

namespace isoscope {

/// A panel's work on another thread, whose warnings and failure become notices.
class BackgroundJob {
 public:
  BackgroundJob();

  /// Cancels the one before.
  void start(Worker::Job job);
  void cancel() { worker_.cancel(); }
  /// Runs the delivery of a job that has ended.
  void deliver(NoticeBoard& notices);
  bool busy() const { return worker_.busy(); }
  /// A row with a bar and a Cancel button, while it is busy.
  void drawProgress();

 private:
  std::vector<std::string> warnings_;
  Worker worker_;
};

}  // namespace isoscope
