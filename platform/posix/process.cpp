#include "platform/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

namespace glclbench {
namespace {

std::vector<std::string> environment_with(const Environment& added) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    // Google Benchmark would take its flags from these, behind the supervisor's back.
    if (!added.contains(name) && !name.starts_with("BENCHMARK_")) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : added) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

std::string last_line(int fd) {
  std::array<char, 300> tail{};
  const off_t size = lseek(fd, 0, SEEK_END);
  const ssize_t count =
      pread(fd, tail.data(), tail.size(), std::max<off_t>(0, size - std::ssize(tail)));
  std::string text(tail.data(), std::max<ssize_t>(count, 0));
  text.erase(text.find_last_not_of(" \n") + 1);
  return text.substr(text.rfind('\n') + 1);
}

}  // namespace

void prepare_process() {
  // A closed pipe or a full quota is an error to report, not a reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
}

std::optional<std::string> find_on_path(const std::string& program) {
  for (const std::string& folder : list_variable("PATH")) {
    const std::string candidate = fmt::format("{}/{}", folder, program);
    if (access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return std::nullopt;
}

Process::Process(const Launch& launch)
    : stop_signal_(launch.tidies_up ? SIGTERM : SIGKILL), log_(memfd_create("log", MFD_CLOEXEC)) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  }
  channel_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  // A child that stops in the middle of a message must not hold its parent for ever.
  const timeval patience{static_cast<time_t>(launch.patience_s) + 1, 0};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    setsockopt(channel(), SOL_SOCKET, option, &patience, sizeof patience);
  }
  std::vector<std::string> arguments = launch.arguments;
  std::vector<std::string> environment = environment_with(launch.environment);
  const std::vector<char*> argv = pointers_to(arguments);
  const std::vector<char*> envp = pointers_to(environment);
  const int output = std::getenv("GLCLBENCH_DRIVER_OUTPUT") != nullptr ? STDERR_FILENO : log_.get();
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (pid_ > 0) return;

  // A group of its own keeps the terminal's Ctrl-C away from the child.
  setsid();
  prctl(PR_SET_PDEATHSIG, stop_signal_);
  if (getppid() != parent) _exit(1);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  dup2(theirs.get(), 3);
  fcntl(3, F_SETFD, 0);
  execve(launch.program.empty() ? "/proc/self/exe" : launch.program.c_str(), argv.data(),
         envp.data());
  _exit(127);
}

void Process::stop_sending() { shutdown(channel(), SHUT_WR); }

bool Process::wait(double seconds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  while (!status_) {
    int status = 0;
    rusage usage{};
    if (wait4(pid_, &status, WNOHANG, &usage) != 0) {
      status_ = status;
      peak_memory_mb_ = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
    } else if (std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    } else {
      return false;
    }
  }
  return true;
}

void Process::stop() {
  // A process that is stuck inside a driver may not end even on SIGKILL; the run goes on without
  // it.
  for (const int signal : {stop_signal_, SIGKILL}) {
    if (status_) return;
    kill(-pid_, signal);
    kill(pid_, signal);
    wait(3);
  }
}

std::string Process::failure() const {
  if (status_.value_or(0) == 0) return "";
  const int signal = WTERMSIG(*status_);
  const char* name = sigabbrev_np(signal);
  const std::string how =
      WIFSIGNALED(*status_)
          ? fmt::format("signal {} (SIG{})", signal, name != nullptr ? name : "RT")
          : fmt::format("exit code {}", WEXITSTATUS(*status_));
  const std::string words = last_line(log_.get());
  return words.empty() ? how : fmt::format("{} after printing \"{}\"", how, words);
}

}  // namespace glclbench
