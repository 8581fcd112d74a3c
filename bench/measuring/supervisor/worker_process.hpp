// The supervisor's end of a worker. Whatever the worker does, a request gets a reply.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/measuring/protocol/messages.hpp"
#include "platform/process.hpp"

namespace glclbench {

class WorkerProcess {
 public:
  // `images`, the user's input and reference or none, must outlive this.
  WorkerProcess(WorkerDrivers drivers, double timeout_s, std::vector<const Image*> images = {})
      : drivers_(std::move(drivers)), timeout_s_(timeout_s), images_(std::move(images)) {}

  // Starts a process where there is none, and ends it after anything but a clean reply, since its
  // drivers can no longer be trusted. A crash, a hang or an interruption becomes the reply's
  // status.
  Reply ask(Request request);

  // Lets the process release its contexts and exit.
  void finish();

  // Failures that came after a reply, and so spoiled nothing.
  std::vector<Reply> take_late_failures() { return std::exchange(late_failures_, {}); }
  [[nodiscard]] double peak_memory_mb() const { return peak_memory_mb_; }

 private:
  std::optional<Reply> start();
  Reply await_reply();
  void discard();

  WorkerDrivers drivers_;
  double timeout_s_;
  std::vector<const Image*> images_;
  std::optional<Process> process_;
  std::vector<Reply> late_failures_;
  double peak_memory_mb_ = 0;
};

// One request to a worker of its own.
Reply ask_once(const Request& request, double timeout_s);

}  // namespace glclbench
