// A two-way pipe to a child process, whose reads and writes can time out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platform/windows/win32.hpp"

namespace glclbench {

class Pipe {
 public:
  // Throws std::system_error.
  Pipe();

  // It stays open here too, so the pipe does not break before the child's end is known.
  [[nodiscard]] HANDLE childs_end() const { return childs_.get(); }

  // These return what got through before the time passed or one of `stops` was set.
  std::string read(DWORD milliseconds, std::vector<HANDLE> stops);
  std::size_t write(std::string_view content, DWORD milliseconds, std::vector<HANDLE> stops);

 private:
  DWORD finish(BOOL done, DWORD milliseconds, std::vector<HANDLE> stops);

  Handle own_, childs_;
  Handle finished_ = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  OVERLAPPED transfer_{};
};

}  // namespace glclbench
