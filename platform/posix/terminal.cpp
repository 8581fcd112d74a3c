#include "platform/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include "platform/environment.hpp"
#include "platform/interrupts.hpp"

namespace glclbench {

std::optional<std::size_t> terminal_columns(Stream stream) {
  winsize size{};
  if (ioctl(static_cast<int>(stream), TIOCGWINSZ, &size) != 0 || variable("TERM") == "dumb") {
    return std::nullopt;
  }
  return size.ws_col > 0 ? size.ws_col : 80;
}

void write_to_stderr(std::string_view text) { write_to_reader(STDERR_FILENO, text); }

}  // namespace glclbench
