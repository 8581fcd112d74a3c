#include "platform/windows/launch.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <system_error>
#include <utility>
#include <vector>

namespace glclbench {
namespace {

constexpr DWORD kLongestPath = 32768;

std::wstring own_program() {
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return path;
}

// The C library's rules: only backslashes that come before a quote are escapes.
std::wstring command_line(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\') += '"';
  }
  return wide(line);
}

std::wstring environment_with(const Environment& added) {
  // Windows wants the names sorted, and takes no notice of their case.
  const auto before = [](const std::wstring& a, const std::wstring& b) {
    return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_LESS_THAN;
  };
  std::map<std::wstring, std::wstring, decltype(before)> values(before);
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> own(GetEnvironmentStringsW(),
                                                                         FreeEnvironmentStringsW);
  for (const wchar_t* next = own.get(); *next != L'\0'; next += std::wcslen(next) + 1) {
    const std::wstring entry = next;
    const std::size_t equals = entry.find(L'=', 1);  // a drive's folder has a name such as =C:
    // Google Benchmark would take its flags from these, behind the supervisor's back.
    if (equals == std::wstring::npos || _wcsnicmp(next, L"BENCHMARK_", 10) == 0) continue;
    values[entry.substr(0, equals)] = entry.substr(equals + 1);
  }
  for (const auto& [name, value] : added) values[wide(name)] = wide(value);
  std::wstring block;
  for (const auto& [name, value] : values) block.append(name).append(L"=").append(value) += L'\0';
  return block + L'\0';
}

Handle kill_on_close_job() {
  Handle job = owned(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  check_start(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                             sizeof limits));
  return job;
}

constexpr auto kExceptions = std::to_array<std::pair<DWORD, const char*>>({
    {0x80000003, "EXCEPTION_BREAKPOINT"},
    {0xc0000005, "EXCEPTION_ACCESS_VIOLATION"},
    {0xc0000006, "EXCEPTION_IN_PAGE_ERROR"},
    {0xc0000008, "EXCEPTION_INVALID_HANDLE"},
    {0xc0000017, "STATUS_NO_MEMORY"},
    {0xc000001d, "EXCEPTION_ILLEGAL_INSTRUCTION"},
    {0xc0000094, "EXCEPTION_INT_DIVIDE_BY_ZERO"},
    {0xc0000096, "EXCEPTION_PRIV_INSTRUCTION"},
    {0xc00000fd, "EXCEPTION_STACK_OVERFLOW"},
    {0xc0000135, "STATUS_DLL_NOT_FOUND"},
    {0xc0000139, "STATUS_ENTRYPOINT_NOT_FOUND"},
    {0xc0000142, "STATUS_DLL_INIT_FAILED"},
    {0xc0000374, "STATUS_HEAP_CORRUPTION"},
    {0xc0000409, "STATUS_STACK_BUFFER_OVERRUN, or an abort"},
    {0xc06d007f, "a function that OpenCL.dll lacks"},
    {0xe06d7363, "a C++ exception"},
});

}  // namespace

void check_start(bool worked) {
  if (worked) return;
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category(),
                          "cannot start a process");
}

Child start_child(const Process::Launch& launch, HANDLE channel, HANDLE output) {
  Child child{kill_on_close_job()};
  SIZE_T bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &bytes);
  std::vector<std::byte> storage(bytes);
  auto* const list = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  check_start(InitializeProcThreadAttributeList(list, 2, 0, &bytes));
  const std::shared_ptr<void> release(list, DeleteProcThreadAttributeList);

  // Other threads start children too, and those must not get these handles.
  std::array inherited = {channel, output};
  check_start(UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                        inherited.data(), sizeof inherited, nullptr, nullptr));
  // The child is in the job from its start, so it cannot outlive a parent that is killed just now.
  constexpr DWORD_PTR kJobList = 0x2000d;  // PROC_THREAD_ATTRIBUTE_JOB_LIST, which MinGW lacks
  HANDLE job = child.job.get();
  check_start(UpdateProcThreadAttribute(list, 0, kJobList, &job, sizeof job, nullptr, nullptr));

  STARTUPINFOEXW start{};
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
  start.StartupInfo.hStdInput = channel;
  start.StartupInfo.hStdOutput = start.StartupInfo.hStdError = output;
  start.lpAttributeList = list;
  const std::wstring program = launch.program.empty() ? own_program() : wide(launch.program);
  std::wstring line = command_line(launch.arguments);
  std::wstring environment = environment_with(launch.environment);
  // Without a console, the child gets no Ctrl-C.
  constexpr DWORD kFlags =
      DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  PROCESS_INFORMATION started{};
  check_start(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, kFlags,
                             environment.data(), nullptr, &start.StartupInfo, &started));
  CloseHandle(started.hThread);
  child.process = owned(started.hProcess);
  child.id = started.dwProcessId;
  return child;
}

std::string failure_in(DWORD exit_code) {
  if (exit_code == 0) return "";
  for (const auto& [code, name] : kExceptions) {
    if (code == exit_code) return fmt::format("exception {:#x} ({})", code, name);
  }
  if (exit_code == 3) return "exit code 3 (abort)";
  return exit_code > 0xffff ? fmt::format("exit code {:#x}", exit_code)
                            : fmt::format("exit code {}", exit_code);
}

}  // namespace glclbench
