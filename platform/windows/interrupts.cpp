#include "platform/interrupts.hpp"

#include <cerrno>
#include <cmath>
#include <thread>

#include "platform/descriptor.hpp"
#include "platform/windows/win32.hpp"

namespace glclbench {
namespace {

// Windows calls it on a thread of its own.
BOOL WINAPI on_console_event(DWORD event) {
  SetEvent(interrupt_event());
  // After a closed console, the process ends when this returns or a few seconds pass.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

// A write to a full pipe cannot be waited for together with an event, so a thread watches it.
bool write_or_give_up(int fd, std::string_view content) {
  const Handle writer = owned(OpenThread(THREAD_TERMINATE, FALSE, GetCurrentThreadId()));
  const Handle done = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  bool gave_up = false;
  std::thread watcher([&] {
    const HANDLE either[] = {done.get(), interrupt_event()};
    WaitForMultipleObjects(2, either, FALSE, INFINITE);
    while (WaitForSingleObject(done.get(), 1000) == WAIT_TIMEOUT) {
      gave_up = true;
      CancelSynchronousIo(writer.get());
    }
  });
  const bool written = write_all(fd, content);
  const int cause = errno;
  SetEvent(done.get());
  watcher.join();
  errno = gave_up ? EINTR : cause;
  return written;
}

}  // namespace

HANDLE interrupt_event() {
  // Never closed: the console's thread may use it while the process ends.
  static const auto event = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  return event;
}

void hold_interrupts() { SetConsoleCtrlHandler(on_console_event, TRUE); }

bool interrupted(double within_seconds) {
  const auto milliseconds = static_cast<DWORD>(std::ceil(within_seconds * 1000));
  return WaitForSingleObject(interrupt_event(), milliseconds) == WAIT_OBJECT_0;
}

std::chrono::duration<double> time_since_boot() {
  return std::chrono::milliseconds(GetTickCount64());
}

bool write_to_reader(int fd, std::string_view content) {
  if (GetFileType(handle_of(fd)) != FILE_TYPE_PIPE) return write_all(fd, content);
  // Each part has its own second, so a slow reader gets everything.
  constexpr std::size_t kPartBytes = 1 << 16;
  for (std::size_t done = 0; done < content.size(); done += kPartBytes) {
    if (!write_or_give_up(fd, content.substr(done, kPartBytes))) return false;
  }
  return true;
}

}  // namespace glclbench
