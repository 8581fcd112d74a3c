#include "platform/windows/pipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "platform/windows/launch.hpp"

namespace glclbench {
namespace {

constexpr DWORD kPipeBytes = 1 << 16;

}  // namespace

// Only a named pipe can be waited for with a timeout. It has one instance, which is taken at once.
Pipe::Pipe() {
  static std::atomic<unsigned> count = 0;
  const std::wstring name = wide(fmt::format(R"(\\.\pipe\glclbench-{}-{}-{})",
                                             GetCurrentProcessId(), GetTickCount64(), ++count));
  own_ = owned(CreateNamedPipeW(
      name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
      PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes, kPipeBytes, 0, nullptr));
  check_start(own_ && finished_);
  SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
  childs_ = owned(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, &inheritable,
                              OPEN_EXISTING, 0, nullptr));
  check_start(childs_ != nullptr);
  transfer_.hEvent = finished_.get();
}

std::string Pipe::read(DWORD milliseconds, std::vector<HANDLE> stops) {
  std::string block(kPipeBytes, '\0');
  const BOOL done = ReadFile(own_.get(), block.data(), kPipeBytes, nullptr, &transfer_);
  block.resize(finish(done, milliseconds, std::move(stops)));
  return block;
}

std::size_t Pipe::write(std::string_view content, DWORD milliseconds, std::vector<HANDLE> stops) {
  const auto bytes = static_cast<DWORD>(std::min<std::size_t>(content.size(), kPipeBytes));
  const BOOL done = WriteFile(own_.get(), content.data(), bytes, nullptr, &transfer_);
  return finish(done, milliseconds, std::move(stops));
}

DWORD Pipe::finish(BOOL done, DWORD milliseconds, std::vector<HANDLE> stops) {
  if (!done) {
    if (GetLastError() != ERROR_IO_PENDING) return 0;
    stops.push_back(finished_.get());
    WaitForMultipleObjects(static_cast<DWORD>(stops.size()), stops.data(), FALSE, milliseconds);
    CancelIoEx(own_.get(), &transfer_);  // does nothing to a transfer that has finished
  }
  DWORD count = 0;
  GetOverlappedResult(own_.get(), &transfer_, &count, TRUE);
  return count;
}

}  // namespace glclbench
