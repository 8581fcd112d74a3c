#include "platform/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <mutex>
#include <system_error>
#include <thread>

#include "platform/descriptor.hpp"
#include "platform/last_words.hpp"
#include "platform/posix/system_files.hpp"
#include "platform/posix/waiting.hpp"

namespace glclbench {
namespace {

constexpr int kChildsChannel = 3;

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

std::string failure_in(int status) {
  if (status == 0) return "";
  if (!WIFSIGNALED(status)) return fmt::format("exit code {}", WEXITSTATUS(status));
  const char* name = sigabbrev_np(WTERMSIG(status));
  return fmt::format("signal {} (SIG{})", WTERMSIG(status), name != nullptr ? name : "RT");
}

void check_start(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
}

}  // namespace

void prepare_process() {
  // Else the next socket or file would get that number, and what is printed would go into it.
  // Opened for reading, the stand-in refuses writes as the closed stream did.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
  }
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

bool send_to_parent(std::string_view content) { return write_all(kChildsChannel, content); }

bool receive_from_parent(void* data, std::size_t bytes) {
  return read_up_to(kChildsChannel, data, bytes) == bytes;
}

// Shared with two threads, which sleep until the child prints or ends. They are not joined, because
// a child that is stuck inside a driver may not end even on SIGKILL.
struct Process::Watch {
  Descriptor channel, childs_channel, output;
  std::mutex mutex;
  std::condition_variable ended;
  int stop_signal = SIGKILL;
  LastWords words;
  std::optional<Ending> ending;

  // Takes as much as a pipe holds. False at its end.
  bool read_output() {
    std::array<char, 1 << 16> block;
    const ssize_t count = read(output.get(), block.data(), block.size());
    if (count > 0) words.add({block.data(), static_cast<std::size_t>(count)});
    return count != 0;
  }

  void follow_output() {
    // The channel hangs up when the child ends; its helpers may keep the pipe open.
    std::array<pollfd, 2> watched = {{{output.get(), POLLIN, 0}, {channel.get(), 0, 0}}};
    for (;;) {
      poll(watched.data(), watched.size(), -1);
      const std::lock_guard lock(mutex);
      if (ending || !read_output()) return;
    }
  }

  void await_end(pid_t pid) {
    // Until the child is collected, no other process can get its number.
    siginfo_t info{};
    while (waitid(P_PID, pid, &info, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
    }
    const std::lock_guard lock(mutex);
    kill(-pid, SIGKILL);
    int status = 0;
    rusage usage{};
    wait4(pid, &status, 0, &usage);
    read_output();
    ending = {failure_in(status), words.line(), static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
    // What the child has sent can still be read.
    shutdown(channel.get(), SHUT_RDWR);
    ended.notify_all();
  }
};

Process::Process(const Launch& launch) : watch_(std::make_shared<Watch>()) {
  if (launch.tidies_up) watch_->stop_signal = SIGTERM;
  std::array<int, 2> ends{};
  check_start(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
  watch_->channel = Descriptor(ends[0]);
  watch_->childs_channel = Descriptor(ends[1]);
  check_start(pipe2(ends.data(), O_CLOEXEC));
  watch_->output = Descriptor(ends[0]);
  const Descriptor log(ends[1]);
  fcntl(watch_->output.get(), F_SETFL, O_NONBLOCK);
  // A child that stops in the middle of a message must not hold its parent for ever.
  const timeval patience{static_cast<time_t>(launch.patience_s) + 1, 0};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    setsockopt(watch_->channel.get(), SOL_SOCKET, option, &patience, sizeof patience);
  }
  std::vector<std::string> arguments = launch.arguments;
  std::vector<std::string> environment = environment_with(launch.environment);
  const std::vector<char*> argv = pointers_to(arguments);
  const std::vector<char*> envp = pointers_to(environment);
  const int output = std::getenv("GLCLBENCH_DRIVER_OUTPUT") != nullptr ? STDERR_FILENO : log.get();
  const pid_t parent = getpid();
  pid_ = fork();
  check_start(pid_);
  if (pid_ > 0) {
    std::thread(&Watch::follow_output, watch_).detach();
    std::thread(&Watch::await_end, watch_, pid_).detach();
    return;
  }

  // A group of its own keeps the terminal's Ctrl-C away from the child.
  setsid();
  prctl(PR_SET_PDEATHSIG, watch_->stop_signal);
  if (getppid() != parent) _exit(1);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  dup2(watch_->childs_channel.get(), kChildsChannel);
  fcntl(kChildsChannel, F_SETFD, 0);
  execve(launch.program.empty() ? "/proc/self/exe" : launch.program.c_str(), argv.data(),
         envp.data());
  _exit(127);
}

bool Process::send(std::string_view content) { return write_all(watch_->channel.get(), content); }

bool Process::receive(void* data, std::size_t bytes) {
  return read_up_to(watch_->channel.get(), data, bytes) == bytes;
}

Wait Process::await_input(double seconds) { return wait_for_input(watch_->channel.get(), seconds); }

Process::~Process() { stop(); }

void Process::stop() {
  std::unique_lock lock(watch_->mutex);
  for (const int signal : {watch_->stop_signal, SIGKILL}) {
    if (watch_->ending) return;
    kill(pid_, signal);
    watch_->ended.wait_for(lock, std::chrono::seconds(3),
                           [&] { return watch_->ending.has_value(); });
  }
}

std::optional<Process::Ending> Process::ending() const {
  const std::lock_guard lock(watch_->mutex);
  return watch_->ending;
}

}  // namespace glclbench
