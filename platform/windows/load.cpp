#include "platform/load.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "platform/machine.hpp"
#include "platform/windows/win32.hpp"
// After windows.h.
#include <tlhelp32.h>

namespace glclbench {

CpuCounters read_cpu_counters(int worker, const std::filesystem::path& /*root*/) {
  CpuCounters counters{
      std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count()};
  counters.tells_waiting = false;
  const Handle process = owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, worker));
  const double workers_s = process ? cpu_seconds_of(process.get()) : 0;
  counters.own_s =
      cpu_seconds_of(GetCurrentProcess()) + workers_s + cpu_seconds_of_ended_children();
  FILETIME idle{}, kernel{}, user{};
  // The idle time is that of all CPUs in one group. Wine does not tell another process's time.
  const bool comparable =
      usable_cpus() == static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)) &&
      GetActiveProcessorGroupCount() == 1 && (worker == 0 || workers_s > 0);
  if (comparable && GetSystemTimes(&idle, &kernel, &user)) {
    counters.cpus = usable_cpus();
    counters.idle_s = seconds_in(idle);
  }
  return counters;
}

// Only NVIDIA's GPUs are watched here, through NVML.
std::unique_ptr<GpuSensor> open_system_sensor(const std::string& /*pci_address*/,
                                              const std::filesystem::path& /*root*/) {
  return nullptr;
}

// The compositor runs as another user and cannot be opened, but a snapshot has its name.
bool draws_the_desktop(int pid, const std::filesystem::path& /*root*/) {
  constexpr std::array kNames = {L"dwm.exe", L"csrss.exe", L"explorer.exe"};
  const Handle snapshot = owned(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
  PROCESSENTRY32W process{};
  process.dwSize = sizeof process;
  for (bool more = Process32FirstW(snapshot.get(), &process); more;
       more = Process32NextW(snapshot.get(), &process)) {
    if (process.th32ProcessID != static_cast<DWORD>(pid)) continue;
    return std::any_of(kNames.begin(), kNames.end(),
                       [&](const wchar_t* name) { return _wcsicmp(process.szExeFile, name) == 0; });
  }
  return false;
}

}  // namespace glclbench
