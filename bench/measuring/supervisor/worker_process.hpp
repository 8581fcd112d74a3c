// The supervisor's end of a worker. Whatever the worker does, a request gets a reply.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "bench/measuring/protocol/messages.hpp"
#include "platform/interrupts.hpp"
#include "platform/process.hpp"

namespace glclbench {

class WorkerProcess {
 public:
  // `images`, the user's input and reference or none, must outlive this.
  WorkerProcess(WorkerDrivers drivers, double timeout_s, std::vector<const Image*> images = {})
      : drivers_(std::move(drivers)), timeout_s_(timeout_s), images_(std::move(images)) {}

  // Starts a process where there is none, and ends it after anything but a clean reply, since its
  // drivers can no longer be trusted. A crash, a hang or an interruption becomes the reply's
  // status. Times that were taken across a pause of the machine are taken again.
  Reply ask(Request request);

  void set_timeout(double seconds) { timeout_s_ = seconds; }
  // 0 while there is no process.
  [[nodiscard]] int process_id() const { return process_ ? process_->id() : 0; }

  // Lets the process release its contexts and exit.
  void finish();

  // Failures that came after a reply, and so spoiled nothing.
  std::vector<Reply> take_late_failures() { return std::exchange(late_failures_, {}); }
  [[nodiscard]] double peak_memory_mb() const { return peak_memory_mb_; }

 private:
  std::optional<Reply> start();
  Reply await_reply();
  Wait await_message();
  [[nodiscard]] Reply failure_in(const std::string& stage) const;
  void discard();

  WorkerDrivers drivers_;
  double timeout_s_;
  std::vector<const Image*> images_;
  std::optional<Process> process_;
  std::vector<Reply> late_failures_;
  double peak_memory_mb_ = 0;
  std::chrono::duration<double> last_awake_{};
  bool paused_ = false;  // since the last request was sent
};

// One request to a worker of its own.
Reply ask_once(const Request& request, double timeout_s);

}  // namespace glclbench
