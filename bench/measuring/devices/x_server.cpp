#include "bench/measuring/devices/x_server.hpp"

#include "gpu/errors.hpp"

namespace glclbench {

XServer::XServer() {
  const std::optional<std::string> program = find_on_path("Xvfb");
  if (!program)
    throw Unsupported("there is no display, and no Xvfb to stand in for one; install xvfb");
  constexpr double kPatienceSeconds = 15;
  // The server picks a free display and writes its number when it is ready. Without -noreset it
  // would restart after each worker. When asked to end, it removes its socket.
  process_ = std::make_unique<Process>(Process::Launch{
      *program,
      {"Xvfb", "-displayfd", "3", "-screen", "0", "64x64x24", "-nolisten", "tcp", "-noreset"},
      {},
      kPatienceSeconds,
      true});
  display_ = ":";
  char digit = 0;
  while (process_->await_input(kPatienceSeconds) == Wait::kReadable &&
         process_->receive(&digit, 1)) {
    if (digit == '\n') return;
    display_ += digit;
  }
  process_->stop();
  const Process::Ending ending = process_->ending().value_or(Process::Ending());
  throw Unsupported("Xvfb did not start: " + ending.failure + " " + ending.last_words);
}

}  // namespace glclbench
