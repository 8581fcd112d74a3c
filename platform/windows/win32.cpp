#include "platform/windows/win32.hpp"

#include <io.h>

#include <cerrno>
#include <cstdint>
#include <system_error>

namespace glclbench {

std::wstring wide(std::string_view utf8) {
  std::wstring text(utf8.size(), L'\0');
  const int size = static_cast<int>(text.size());
  text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, text.data(), size));
  return text;
}

std::string utf8(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                  text.data(), static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives handles as integers.
HANDLE handle_of(int fd) { return reinterpret_cast<HANDLE>(_get_osfhandle(fd)); }

void set_errno_from_last_error() {
  const DWORD code = GetLastError();
  const std::error_condition match =
      std::system_category().default_error_condition(static_cast<int>(code));
  errno = match.category() == std::generic_category() ? match.value() : EIO;
  // The standard libraries differ on these.
  if (code == ERROR_NO_DATA || code == ERROR_BROKEN_PIPE || code == ERROR_PIPE_NOT_CONNECTED)
    errno = EPIPE;
  if (code == ERROR_PATH_NOT_FOUND || code == ERROR_INVALID_NAME) errno = ENOENT;
}

double seconds_in(const FILETIME& time) {
  return static_cast<double>(std::uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime) / 1e7;
}

double cpu_seconds_of(HANDLE process) {
  FILETIME start{}, end{}, kernel{}, user{};
  GetProcessTimes(process, &start, &end, &kernel, &user);
  return seconds_in(kernel) + seconds_in(user);
}

}  // namespace glclbench
