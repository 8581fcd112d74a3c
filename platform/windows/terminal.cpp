#include "platform/terminal.hpp"

#include "platform/environment.hpp"
#include "platform/interrupts.hpp"
#include "platform/windows/win32.hpp"

namespace glclbench {

std::optional<std::size_t> terminal_columns(Stream stream) {
  HANDLE console = handle_of(static_cast<int>(stream));
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleMode(console, &mode) || variable("TERM") == "dumb" ||
      !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) ||
      !GetConsoleScreenBufferInfo(console, &screen)) {
    return std::nullopt;
  }
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void write_to_stderr(std::string_view text) {
  write_to_reader(static_cast<int>(Stream::kError), text);
}

}  // namespace glclbench
