#include "platform/descriptor.hpp"

#include <unistd.h>

#include <cerrno>

namespace glclbench {

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

bool write_all(int fd, std::string_view content) {
  while (!content.empty()) {
    const ssize_t count = write(fd, content.data(), content.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) content.remove_prefix(count);
  }
  return true;
}

std::size_t read_up_to(int fd, void* data, std::size_t bytes) {
  std::size_t done = 0;
  while (done < bytes) {
    errno = 0;
    const ssize_t count = read(fd, static_cast<char*>(data) + done, bytes - done);
    if (count <= 0 && errno != EINTR) break;
    if (count > 0) done += count;
  }
  return done;
}

}  // namespace glclbench
