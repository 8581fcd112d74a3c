// What the files of the Windows half share.
#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

namespace glclbench {

std::wstring wide(std::string_view utf8);
std::string utf8(std::wstring_view wide);

struct CloseHandleOf {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseHandleOf>;

// Null for both of Windows's values for "no handle".
inline Handle owned(HANDLE handle) {
  return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

// Of a descriptor of the C library's.
HANDLE handle_of(int fd);

// Sets errno to the nearest match of GetLastError().
void set_errno_from_last_error();

double seconds_in(const FILETIME& time);
// The CPU time that a process has used, in user and kernel mode.
double cpu_seconds_of(HANDLE process);
// The same for all children of this process that have ended.
double cpu_seconds_of_ended_children();

// Is set by the first interrupt, and stays so.
HANDLE interrupt_event();

}  // namespace glclbench
