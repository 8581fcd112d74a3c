#include "platform/process.hpp"

#include <array>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <thread>

#include "platform/descriptor.hpp"
#include "platform/last_words.hpp"
#include "platform/terminal.hpp"
#include "platform/windows/launch.hpp"
#include "platform/windows/pipe.hpp"
// After windows.h.
#include <psapi.h>

namespace glclbench {
namespace {

constexpr int kChildsChannel = 0;

DWORD milliseconds_in(double seconds) { return static_cast<DWORD>(std::ceil(seconds * 1000)); }

// Windows, unlike Linux, does not add a child's time to its parent's.
std::atomic<double>& ended_children_s() {
  static std::atomic<double> seconds = 0;
  return seconds;
}

// Windows 11 gives a process without a visible window slow cores and coarse timers, unless it
// declines.
void decline_power_throttling() {
  // PROCESS_POWER_THROTTLING_STATE and its constants, which MinGW's headers lack.
  constexpr auto kPowerThrottling = static_cast<PROCESS_INFORMATION_CLASS>(4);
  constexpr ULONG kSpeed = 1, kTimers = 4;
  // Windows 10 knows only the first.
  for (const ULONG kinds : {kSpeed, kSpeed | kTimers}) {
    struct {
      ULONG version, chosen, throttled;
    } state{1, kinds, 0};
    SetProcessInformation(GetCurrentProcess(), kPowerThrottling, &state, sizeof state);
  }
}

}  // namespace

double cpu_seconds_of_ended_children() { return ended_children_s(); }

void prepare_process() {
  // A dialog would wait for a click, and turn a crash into a timeout.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  _set_error_mode(_OUT_TO_STDERR);
#ifdef _UCRT
  _set_abort_behavior(0, _WRITE_ABORT_MSG | _CALL_REPORTFAULT);
#endif
  decline_power_throttling();
}

std::optional<std::string> find_on_path(const std::string& program) {
  std::array<wchar_t, MAX_PATH> path{};
  const DWORD length = SearchPathW(wide(variable("PATH")).c_str(), wide(program).c_str(), L".exe",
                                   MAX_PATH, path.data(), nullptr);
  return length > 0 && length < MAX_PATH ? std::optional(utf8(path.data())) : std::nullopt;
}

bool send_to_parent(std::string_view content) { return write_all(kChildsChannel, content); }

bool receive_from_parent(void* data, std::size_t bytes) {
  return read_up_to(kChildsChannel, data, bytes) == bytes;
}

// Shared with a thread, which sleeps until the child prints or ends. It is not joined, because a
// child that is stuck inside a driver may never end.
struct Process::Watch {
  Pipe channel, output;
  Child child;
  DWORD patience_ms = 0;
  std::string unread;  // from the channel
  Handle ended = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  Ending ending;  // valid once `ended` is set

  [[nodiscard]] bool has_ended() const {
    return WaitForSingleObject(ended.get(), 0) == WAIT_OBJECT_0;
  }

  // What the child sent just before it ended is still there for a second look.
  bool refill(DWORD milliseconds, const std::vector<HANDLE>& stops) {
    if (unread.empty()) unread = channel.read(milliseconds, stops);
    if (unread.empty() && has_ended()) unread = channel.read(0, {});
    return !unread.empty();
  }

  void follow(bool shown) {
    LastWords words;
    const auto take = [&](const std::string& text) {
      shown ? write_to_stderr(text) : words.add(text);
    };
    while (WaitForSingleObject(child.process.get(), 0) == WAIT_TIMEOUT) {
      take(output.read(INFINITE, {child.process.get()}));
    }
    TerminateJobObject(child.job.get(), 1);
    take(output.read(0, {}));
    DWORD code = 0;
    GetExitCodeProcess(child.process.get(), &code);
    PROCESS_MEMORY_COUNTERS memory{};
    GetProcessMemoryInfo(child.process.get(), &memory, sizeof memory);
    ending = {failure_in(code), words.line(), static_cast<double>(memory.PeakWorkingSetSize) / 1e6};
    ended_children_s() += cpu_seconds_of(child.process.get());
    SetEvent(ended.get());
  }
};

// Windows has no way to ask a process without a console to end, so `tidies_up` changes nothing.
Process::Process(const Launch& launch) : watch_(std::make_shared<Watch>()) {
  watch_->patience_ms = milliseconds_in(launch.patience_s + 1);
  watch_->child = start_child(launch, watch_->channel.childs_end(), watch_->output.childs_end());
  pid_ = static_cast<int>(watch_->child.id);
  std::thread(&Watch::follow, watch_, !variable("GLCLBENCH_DRIVER_OUTPUT").empty()).detach();
}

bool Process::send(std::string_view content) {
  while (!content.empty() && !watch_->has_ended()) {
    const std::size_t count =
        watch_->channel.write(content, watch_->patience_ms, {watch_->ended.get()});
    if (count == 0) break;
    content.remove_prefix(count);
  }
  return content.empty();
}

bool Process::receive(void* data, std::size_t bytes) {
  for (std::size_t done = 0; done < bytes;) {
    if (!watch_->refill(watch_->patience_ms, {watch_->ended.get()})) return false;
    const std::size_t count = watch_->unread.copy(static_cast<char*>(data) + done, bytes - done);
    watch_->unread.erase(0, count);
    done += count;
  }
  return true;
}

Wait Process::await_input(double seconds) {
  const bool readable =
      watch_->refill(milliseconds_in(seconds), {watch_->ended.get(), interrupt_event()});
  if (interrupted()) return Wait::kInterrupted;
  return readable || watch_->has_ended() ? Wait::kReadable : Wait::kTimeout;
}

Process::~Process() { stop(); }

void Process::stop() {
  if (watch_->has_ended()) return;
  TerminateJobObject(watch_->child.job.get(), 1);
  WaitForSingleObject(watch_->ended.get(), 6000);
}

std::optional<Process::Ending> Process::ending() const {
  return watch_->has_ended() ? std::optional(watch_->ending) : std::nullopt;
}

}  // namespace glclbench
