#include "bench/measuring/supervisor/worker_process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/base/text.hpp"

namespace glclbench {

std::optional<Reply> WorkerProcess::start() {
  process_.emplace(
      Process::Launch{"", {"glclbench", kWorkerFlag}, drivers_.gl.environment, timeout_s_});
  if (images_.empty()) return std::nullopt;
  const Image& first = *images_.front();
  send_request(*process_, {Ask::kTakeImages,
                           {},
                           {{.format = std::string(first.format.name),
                             .width = first.size.width,
                             .height = first.size.height}}});
  for (const Image* image : images_) {
    process_->send({reinterpret_cast<const char*>(image->bytes.data()), image->bytes.size()});
  }
  Reply reply = await_reply();
  return reply.status == Status::kOk ? std::nullopt : std::optional(reply);
}

Reply WorkerProcess::ask(Request request) {
  std::optional<Reply> reply = process_ ? std::nullopt : start();
  if (!reply) {
    request.drivers = drivers_;
    const bool timed = request.ask == Ask::kMeasure || request.ask == Ask::kLimit;
    // A machine that stalls all the time must still get through its run.
    constexpr int kMostTries = 5;
    int tries = 0;
    do {
      paused_ = false;
      last_awake_ = time_since_boot();
      send_request(*process_, request);
      reply = await_reply();
    } while (timed && paused_ && process_ && reply->status == Status::kOk && ++tries < kMostTries);
    if (timed && paused_) reply->repetition.disturbance = "the run was paused";
  }
  if (is_failure(reply->status) || reply->cause == Cause::kOutOfMemory) discard();
  return *reply;
}

Wait WorkerProcess::await_message() {
  // This process wakes ten times a second, so a long gap means that it was not allowed to run.
  const std::chrono::duration<double> gap(std::clamp(timeout_s_, 0.2, 1.0));
  // Slices are counted and no clock is read, so a pause of any length costs one slice.
  const double slices = std::max(4.0, std::ceil(timeout_s_ * 10));
  Wait state = Wait::kTimeout;
  for (int slice = 0; slice < slices && state == Wait::kTimeout; ++slice) {
    state = process_->await_input(timeout_s_ / slices);
    const auto now = time_since_boot();
    paused_ |= now - std::exchange(last_awake_, now) > gap;
  }
  return state;
}

// Of a process that has ended or gone silent.
Reply WorkerProcess::failure_in(const std::string& stage) const {
  const std::optional<Process::Ending> ending = process_->ending();
  if (!ending)
    return {Status::kTimeout, fmt::format("no progress for {} s in {}", timeout_s_, stage)};
  if (ending->failure.empty())
    return {Status::kCrashed, "the driver ended the process in " + stage};
  constexpr std::size_t kMostBytes = 300;
  std::string words = without_paths(ending->last_words);
  words.erase(0, words.size() - std::min(words.size(), kMostBytes));
  if (!words.empty()) words = fmt::format(" after printing \"{}\"", words);
  return {Status::kCrashed, fmt::format("{}{} in {}", ending->failure, words, stage)};
}

Reply WorkerProcess::await_reply() {
  std::string stage = "start-up";
  Phase phase = Phase::kStarting;
  std::optional<Reply> reply;
  Wait state = Wait::kReadable;
  while ((state = await_message()) == Wait::kReadable) {
    std::optional<Message> message = receive_message(*process_);
    if (!message) break;
    if (message->done) return reply.value();
    if (message->reply) reply = std::move(message->reply);
    stage = message->stage;
    phase = message->phase;
  }
  Reply failure = state == Wait::kInterrupted
                      ? Reply{Status::kInterrupted, "the run was interrupted"}
                      : failure_in(stage);
  failure.phase = phase;
  discard();
  if (reply && state != Wait::kInterrupted) late_failures_.push_back(failure);
  return reply.value_or(failure);
}

void WorkerProcess::finish() {
  if (!process_) return;
  send_end_of_requests(*process_);
  if (await_message() != Wait::kInterrupted) {
    const std::optional<Process::Ending> ending = process_->ending();
    if (!ending || !ending->failure.empty())
      late_failures_.push_back(failure_in("releasing its contexts"));
  }
  discard();
}

void WorkerProcess::discard() {
  if (!process_) return;
  process_->stop();
  if (const auto ending = process_->ending())
    peak_memory_mb_ = std::max(peak_memory_mb_, ending->peak_memory_mb);
  process_.reset();
}

Reply ask_once(const Request& request, double timeout_s) {
  return WorkerProcess(request.drivers, timeout_s).ask(request);
}

}  // namespace glclbench
