#include "app/viewer/background_job.hpp"

#include <utility>

#include "app/viewer/theme.hpp"
#include "app/viewer/window.hpp"
#include "core/text.hpp"

namespace isoscope {

BackgroundJob::BackgroundJob() : worker_(Window::wake) {}

void BackgroundJob::start(Worker::Job job) {
  worker_.start([this, job = std::move(job)](Progress& progress) -> Worker::Delivery {
    const Worker::Delivery delivery = job(progress);
    return [this, delivery, warnings = progress.takeWarnings()] {
      warnings_ = warnings;
      delivery();
    };
  });
}

void BackgroundJob::deliver(NoticeBoard& notices) {
  const bool wasBusy = busy();
  if (const auto failure = failureOf([this] { worker_.deliver(); })) notices.post(*failure);
  for (const std::string& warning : std::exchange(warnings_, {})) {
    notices.post({Notice::Kind::Warning, warning});
  }
  // What it brought may take further frames to settle.
  if (wasBusy && !busy()) Window::wake();
}

void BackgroundJob::drawProgress() {
  const auto state = worker_.progress();
  if (!state) return;
  ImGui::PushID(this);
  ImGui::ProgressBar(static_cast<float>(state->fraction), {-em(5), 0},
                     printable(state->stage).c_str());
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {-FLT_MIN, 0})) cancel();
  ImGui::PopID();
}

}  // namespace isoscope
