// A private Xvfb, so that GLX can be had without a display.
#include "bench/measuring/devices/inventory.hpp"
#include "gpu/errors.hpp"

namespace glclbench {

std::string Inventory::private_display() {
  if (x_server_) return x_display_;
  const std::optional<std::string> program = find_on_path("Xvfb");
  if (!program)
    throw Unsupported("there is no display, and no Xvfb to stand in for one; install xvfb");
  constexpr double kPatienceSeconds = 15;
  // The server picks a free display and writes its number when it is ready. Without -noreset it
  // would restart after each worker. When asked to end, it removes its socket.
  auto server = std::make_unique<Process>(Process::Launch{
      *program,
      {"Xvfb", "-displayfd", "3", "-screen", "0", "64x64x24", "-nolisten", "tcp", "-noreset"},
      {},
      kPatienceSeconds,
      true});
  x_display_ = ":";
  char digit = 0;
  while (server->await_input(kPatienceSeconds) == Wait::kReadable && server->receive(&digit, 1)) {
    if (digit == '\n') {
      x_server_ = std::move(server);
      return x_display_;
    }
    x_display_ += digit;
  }
  server->stop();
  const Process::Ending ending = server->ending().value_or(Process::Ending());
  throw Unsupported("Xvfb did not start: " + ending.failure + " " + ending.last_words);
}

void Inventory::stop_x_server() {
  if (!x_server_) return;
  x_server_.reset();
  for (GlDevice& device : gl) {
    std::erase_if(device.accesses, [](const GlAccess& access) { return access.context == "glfw"; });
  }
}

}  // namespace glclbench
