#include "platform/interrupts.hpp"

#include <poll.h>
#include <sys/signalfd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "platform/descriptor.hpp"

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

}  // namespace

void hold_interrupts() {
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

bool interrupted() { return wait_for_input(-1, 0) == Wait::kInterrupted; }

Wait wait_for_input(int fd, double seconds) {
  // The signal is never read, so it stays pending for every later wait.
  const sigset_t signals = stop_signals();
  const Descriptor pending(signalfd(-1, &signals, SFD_CLOEXEC));
  std::array<pollfd, 2> watched = {{{pending.get(), POLLIN, 0}, {fd, POLLIN, 0}}};
  while (poll(watched.data(), watched.size(), static_cast<int>(seconds * 1000)) < 0 &&
         errno == EINTR) {
  }
  if (watched[0].revents != 0) return Wait::kInterrupted;
  return watched[1].revents != 0 ? Wait::kReadable : Wait::kTimeout;
}

}  // namespace glclbench
