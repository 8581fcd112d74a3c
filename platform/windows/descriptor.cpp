// Descriptors are read and written by their handles, so the C library changes no line ends.
#include "platform/descriptor.hpp"

#include <io.h>

#include <algorithm>
#include <cerrno>

#include "platform/windows/win32.hpp"

namespace glclbench {
namespace {

constexpr std::size_t kMostBytesAtOnce = 1 << 24;

// A console takes UTF-16 whatever its code page. Older ones refuse a long text in one call.
bool write_to_console(HANDLE console, std::wstring_view text) {
  while (!text.empty()) {
    std::size_t part = std::min<std::size_t>(text.size(), 8192);
    if (part < text.size() && IS_HIGH_SURROGATE(text[part - 1])) --part;
    DWORD count = 0;
    if (!WriteConsoleW(console, text.data(), static_cast<DWORD>(part), &count, nullptr))
      return false;
    text.remove_prefix(count);
  }
  return true;
}

bool write_bytes(HANDLE file, std::string_view content) {
  while (!content.empty()) {
    const auto part = static_cast<DWORD>(std::min(content.size(), kMostBytesAtOnce));
    DWORD count = 0;
    if (!WriteFile(file, content.data(), part, &count, nullptr)) return false;
    content.remove_prefix(count);
  }
  return true;
}

}  // namespace

Descriptor::~Descriptor() {
  if (fd_ >= 0) _close(fd_);
}

bool write_all(int fd, std::string_view content) {
  HANDLE file = handle_of(fd);
  DWORD mode = 0;
  const bool written = GetConsoleMode(file, &mode) ? write_to_console(file, wide(content))
                                                   : write_bytes(file, content);
  if (!written) set_errno_from_last_error();
  return written;
}

std::size_t read_up_to(int fd, void* data, std::size_t bytes) {
  std::size_t done = 0;
  errno = 0;
  for (DWORD count = 1; done < bytes && count > 0; done += count) {
    const auto part = static_cast<DWORD>(std::min(bytes - done, kMostBytesAtOnce));
    if (ReadFile(handle_of(fd), static_cast<char*>(data) + done, part, &count, nullptr)) continue;
    // That is how a pipe ends.
    if (GetLastError() != ERROR_BROKEN_PIPE) set_errno_from_last_error();
    break;
  }
  return done;
}

}  // namespace glclbench
