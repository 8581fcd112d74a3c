// An owned file descriptor, or whatever number the system gives an open object.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

namespace glclbench {

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return fd_; }
  // For when another owner, such as a driver, has taken it over.
  int release() { return std::exchange(fd_, -1); }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_ = -1;
};

// False, with errno set, if not all of it could be written.
bool write_all(int fd, std::string_view content);

// Reads until `bytes` have come, and returns how many did. If they are fewer, errno has the cause,
// or 0 for the end of the input.
std::size_t read_up_to(int fd, void* data, std::size_t bytes);

}  // namespace glclbench
