#include "platform/machine.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <limits>

#include "platform/posix/system_files.hpp"

namespace glclbench {

MachineFacts machine_facts() {
  utsname system{};
  uname(&system);
  return {fmt::format("{} ({} {}, {})", value_in("/etc/os-release", "PRETTY_NAME"), system.sysname,
                      system.release, system.machine),
          value_in("/proc/cpuinfo", "model name"),
          value_in("/proc/cpuinfo", "flags").find("hypervisor") != std::string::npos};
}

int usable_cpus() {
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : CPU_SETSIZE;
}

std::chrono::nanoseconds thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::size_t available_host_bytes() {
  constexpr std::size_t kUnknown = std::numeric_limits<std::size_t>::max() / 1024;
  std::size_t bytes = number_in("/proc/meminfo", "MemAvailable").value_or(kUnknown) * 1024;
  // This process's control group, and each one above it.
  for (std::string group = value_in("/proc/self/cgroup", "0::") + "/"; !group.empty();
       group.pop_back()) {
    if (group.back() != '/') continue;
    const std::string folder = "/sys/fs/cgroup" + group;
    const std::size_t limit = number_in(folder + "memory.max").value_or(kUnknown);
    const std::size_t used = number_in(folder + "memory.stat", "anon ").value_or(0);
    bytes = std::min(bytes, limit - std::min(limit, used));
  }
  return bytes;
}

void release_free_memory() { malloc_trim(0); }

int process_id() { return getpid(); }

}  // namespace glclbench
