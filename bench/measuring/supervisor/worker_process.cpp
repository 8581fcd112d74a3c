#include "bench/measuring/supervisor/worker_process.hpp"

#include <fmt/format.h>

#include "platform/interrupts.hpp"

namespace glclbench {

std::optional<Reply> WorkerProcess::start() {
  process_.emplace(
      Process::Launch{"", {"glclbench", kWorkerFlag}, drivers_.gl.environment, timeout_s_});
  if (images_.empty()) return std::nullopt;
  const Image& first = *images_.front();
  send_request(process_->channel(), {Ask::kTakeImages,
                                     {},
                                     {{.format = std::string(first.format.name),
                                       .width = first.size.width,
                                       .height = first.size.height}}});
  for (const Image* image : images_) {
    write_all(process_->channel(),
              {reinterpret_cast<const char*>(image->bytes.data()), image->bytes.size()});
  }
  Reply reply = await_reply();
  return reply.status == Status::kOk ? std::nullopt : std::optional(reply);
}

Reply WorkerProcess::ask(Request request) {
  std::optional<Reply> reply = process_ ? std::nullopt : start();
  if (!reply) {
    request.drivers = drivers_;
    send_request(process_->channel(), request);
    reply = await_reply();
  }
  if (is_failure(reply->status) || reply->cause == Cause::kOutOfMemory) discard();
  return *reply;
}

Reply WorkerProcess::await_reply() {
  std::string stage = "start-up";
  Phase phase = Phase::kStarting;
  std::optional<Reply> reply;
  Wait state = Wait::kReadable;
  while ((state = wait_for_input(process_->channel(), timeout_s_)) == Wait::kReadable) {
    std::optional<Message> message = receive_message(process_->channel());
    if (!message) break;
    if (message->done) return reply.value();
    if (message->reply) reply = std::move(message->reply);
    stage = message->stage;
    phase = message->phase;
  }
  Reply failure{Status::kInterrupted, "the run was interrupted"};
  if (state == Wait::kTimeout) {
    failure = {Status::kTimeout, fmt::format("no progress for {} s in {}", timeout_s_, stage)};
  } else if (state == Wait::kReadable) {
    process_->wait(timeout_s_);
    const std::string how = process_->failure();
    failure = {Status::kCrashed,
               fmt::format("{} in {}", how.empty() ? "the driver ended the process" : how, stage)};
  }
  failure.phase = phase;
  discard();
  if (reply && state != Wait::kInterrupted) late_failures_.push_back(failure);
  return reply.value_or(failure);
}

void WorkerProcess::finish() {
  if (!process_) return;
  // The channel reads as closed when the process has gone.
  process_->stop_sending();
  const Wait state = wait_for_input(process_->channel(), timeout_s_);
  if (state == Wait::kTimeout || (state == Wait::kReadable && !process_->wait(timeout_s_))) {
    late_failures_.push_back(
        {Status::kTimeout,
         fmt::format("no progress for {} s in releasing its contexts", timeout_s_)});
  } else if (const std::string how = process_->failure(); !how.empty()) {
    late_failures_.push_back({Status::kCrashed, how + " in releasing its contexts"});
  }
  discard();
}

void WorkerProcess::discard() {
  if (!process_) return;
  process_->stop();
  peak_memory_mb_ = std::max(peak_memory_mb_, process_->peak_memory_mb());
  process_.reset();
}

Reply ask_once(const Request& request, double timeout_s) {
  return WorkerProcess(request.drivers, timeout_s).ask(request);
}

}  // namespace glclbench
