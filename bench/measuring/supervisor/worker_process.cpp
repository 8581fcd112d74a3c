#include "bench/measuring/supervisor/worker_process.hpp"

#include <fmt/format.h>
#include <sys/socket.h>

#include <array>
#include <csignal>
#include <system_error>

#include "bench/base/interrupts.hpp"

namespace glclbench {

std::optional<Reply> WorkerProcess::start() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot reach a worker");
  }
  socket_ = Descriptor(ends[0]);
  // A worker that stops in the middle of a message must not hold the supervisor for ever.
  const timeval patience{static_cast<time_t>(timeout_s_) + 1, 0};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    setsockopt(socket_.get(), SOL_SOCKET, option, &patience, sizeof patience);
  }
  {
    const Descriptor theirs(ends[1]);
    process_.emplace(Process::Launch{"/proc/self/exe",
                                     {"glclbench", kWorkerFlag},
                                     drivers_.gl.environment,
                                     theirs.get(),
                                     SIGKILL});
  }
  if (images_.empty()) return std::nullopt;
  const Image& first = *images_.front();
  send_request(socket_.get(), {Ask::kTakeImages,
                               {},
                               {{.format = std::string(first.format.name),
                                 .width = first.size.width,
                                 .height = first.size.height}}});
  for (const Image* image : images_) {
    write_all(socket_.get(),
              {reinterpret_cast<const char*>(image->bytes.data()), image->bytes.size()});
  }
  Reply reply = await_reply();
  return reply.status == Status::kOk ? std::nullopt : std::optional(reply);
}

Reply WorkerProcess::ask(Request request) {
  std::optional<Reply> reply = process_ ? std::nullopt : start();
  if (!reply) {
    request.drivers = drivers_;
    send_request(socket_.get(), request);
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
  while ((state = wait_for_input(socket_.get(), timeout_s_)) == Wait::kReadable) {
    std::optional<Message> message = receive_message(socket_.get());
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
  // The socket reads as closed when the process has gone.
  shutdown(socket_.get(), SHUT_WR);
  const Wait state = wait_for_input(socket_.get(), timeout_s_);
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
