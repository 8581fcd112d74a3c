#include "bench/measuring/supervisor/x_server.hpp"

#include <fcntl.h>

#include <array>
#include <csignal>

#include "bench/base/interrupts.hpp"
#include "gpu/errors.hpp"

namespace glclbench {

XServer::XServer() {
  const std::optional<std::string> program = find_on_path("Xvfb");
  if (!program)
    throw Unsupported("there is no display, and no Xvfb to stand in for one; install xvfb");
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Unsupported("no pipe could be made for Xvfb");
  socket_ = Descriptor(ends[0]);
  {
    // The server picks a free display and writes its number when it is ready. Without -noreset it
    // would restart after each worker. On SIGTERM it removes its socket.
    const Descriptor theirs(ends[1]);
    process_ = std::make_unique<Process>(Process::Launch{
        *program,
        {"Xvfb", "-displayfd", "3", "-screen", "0", "64x64x24", "-nolisten", "tcp", "-noreset"},
        {},
        theirs.get(),
        SIGTERM});
  }
  constexpr double kPatienceSeconds = 15;
  display_ = ":";
  char digit = 0;
  while (wait_for_input(socket_.get(), kPatienceSeconds) == Wait::kReadable &&
         read(socket_.get(), &digit, 1) == 1) {
    if (digit == '\n') return;
    display_ += digit;
  }
  process_->stop();
  throw Unsupported("Xvfb did not start: " + process_->failure());
}

}  // namespace glclbench
