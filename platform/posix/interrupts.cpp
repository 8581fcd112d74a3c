#include "platform/interrupts.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cmath>
#include <csignal>
#include <ctime>

#include "platform/descriptor.hpp"
#include "platform/posix/waiting.hpp"

namespace glclbench {
namespace {

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals, signal);
  // Under nohup a hang-up stays ignored.
  struct sigaction hang_up {};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  return signals;
}

struct Polled {
  bool ready, interrupted;
};

// For ever if `milliseconds` is negative.
Polled poll_with_signals(int fd, short event, int milliseconds) {
  // The signal is never read, so it stays pending for every later wait.
  const sigset_t signals = stop_signals();
  const Descriptor pending(signalfd(-1, &signals, SFD_CLOEXEC));
  std::array<pollfd, 2> watched = {{{fd, event, 0}, {pending.get(), POLLIN, 0}}};
  while (poll(watched.data(), watched.size(), milliseconds) < 0 && errno == EINTR) {
  }
  return {watched[0].revents != 0, watched[1].revents != 0};
}

}  // namespace

void hold_interrupts() {
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

bool interrupted(double within_seconds) {
  return wait_for_input(-1, within_seconds) == Wait::kInterrupted;
}

Wait wait_for_input(int fd, double seconds) {
  const Polled polled = poll_with_signals(fd, POLLIN, static_cast<int>(std::ceil(seconds * 1000)));
  if (polled.interrupted) return Wait::kInterrupted;
  return polled.ready ? Wait::kReadable : Wait::kTimeout;
}

std::chrono::duration<double> time_since_boot() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

bool write_to_reader(int fd, std::string_view content) {
  // A descriptor that is open for reading only would never become ready.
  if ((fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY) return write_all(fd, content);
  while (!content.empty()) {
    pollfd writable{fd, POLLOUT, 0};
    if (!poll_with_signals(fd, POLLOUT, -1).ready && poll(&writable, 1, 1000) == 0) {
      errno = EINTR;
      return false;
    }
    // A pipe that is ready takes this much without blocking.
    const ssize_t count =
        write(fd, content.data(), std::min<std::size_t>(content.size(), PIPE_BUF));
    if (count < 0 && errno != EINTR && errno != EAGAIN) return false;
    if (count > 0) content.remove_prefix(count);
  }
  return true;
}

}  // namespace glclbench
