#include "platform/machine.hpp"

#include <fmt/format.h>
#include <intrin.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "platform/library.hpp"
#include "platform/windows/win32.hpp"

namespace glclbench {
namespace {

std::string registry_text(const wchar_t* key, const wchar_t* name) {
  std::array<wchar_t, 256> value{};
  DWORD bytes = sizeof value;
  if (RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, value.data(), &bytes) !=
      ERROR_SUCCESS) {
    return "";
  }
  const std::string text = utf8(value.data());
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string system_name() {
  constexpr const wchar_t* kKey = LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)";
  std::string name = registry_text(kKey, L"ProductName");
  const std::string build = registry_text(kKey, L"CurrentBuildNumber");
  // Windows 11 still calls itself 10 there.
  if (name.starts_with("Windows 10") && std::atoi(build.c_str()) >= 22000) name.at(9) = '1';
  const auto wine =
      find_function<const char* (*)()>("wine_get_version", GetModuleHandleW(L"ntdll.dll"));
  if (wine != nullptr) name = fmt::format("Wine {} as {}", wine(), name);
  return fmt::format("{} (build {}, x86_64)", name, build);
}

// A PC's own Windows runs under Hyper-V too, as its root partition: the one that may make others.
bool in_virtual_machine() {
  const auto cpuid = [](unsigned leaf) {
    std::array<int, 4> registers{};
    __cpuid(registers.data(), static_cast<int>(leaf));
    return registers;
  };
  const bool under_hypervisor = cpuid(1)[2] < 0;
  const bool hyper_v = std::memcmp(&cpuid(0x40000000)[1], "Microsoft Hv", 12) == 0;
  return under_hypervisor && !(hyper_v && (cpuid(0x40000003)[1] & 1) != 0);
}

// The time stamp counter runs at one rate whatever the CPU's clock. Windows does not tell it.
double cycles_per_second() {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  const auto first = __rdtsc();
  Sleep(20);
  const std::chrono::duration<double> passed = Clock::now() - start;
  return static_cast<double>(__rdtsc() - first) / passed.count();
}

}  // namespace

MachineFacts machine_facts() {
  return {
      system_name(),
      registry_text(LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", L"ProcessorNameString"),
      in_virtual_machine()};
}

int usable_cpus() {
  DWORD_PTR allowed = 0, all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  // The mask is empty for a process that spans several groups of 64.
  return allowed != 0 ? std::popcount(allowed)
                      : static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

std::chrono::nanoseconds thread_cpu_time() {
  double seconds = 0;
  if (ULONG64 cycles = 0; QueryThreadCycleTime(GetCurrentThread(), &cycles)) {
    static const double rate = cycles_per_second();
    seconds = static_cast<double>(cycles) / rate;
  } else {
    // Wine counts no cycles. On Windows these times move only 64 times a second.
    FILETIME start{}, end{}, kernel{}, user{};
    GetThreadTimes(GetCurrentThread(), &start, &end, &kernel, &user);
    seconds = seconds_in(kernel) + seconds_in(user);
  }
  return std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(seconds));
}

std::size_t available_host_bytes() {
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  GlobalMemoryStatusEx(&memory);
  return std::min(memory.ullAvailPhys, memory.ullAvailPageFile);
}

void release_free_memory() { _heapmin(); }

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

}  // namespace glclbench
