// What the descriptors are that the pretend Vulkan exports. One of memory only names an allocation;
// one of a semaphore is an eventfd.
#pragma once

#include <sys/eventfd.h>
#include <sys/stat.h>

#include <cstdint>

#include "tests/layer/messages.hpp"

namespace glclbench::layer {

// The same for every descriptor of one allocation. Zero for a closed descriptor.
inline std::uint64_t allocation_of(int descriptor) {
  struct stat facts {};
  return fstat(descriptor, &facts) == 0 ? facts.st_ino : 0;
}

inline void signal_semaphore(int descriptor) {
  eventfd_t count = 0;
  if (eventfd_read(descriptor, &count) == 0) die("a binary semaphore is signalled twice");
  if (eventfd_write(descriptor, 1) != 0)
    die("a semaphore's descriptor was closed after its import");
}

inline void wait_for_semaphore(int descriptor) {
  eventfd_t count = 0;
  if (eventfd_read(descriptor, &count) != 0) die("a wait comes before its semaphore's signal");
}

}  // namespace glclbench::layer

// In the preloaded library: the GL texture or buffer that lies in the allocation, or 0.
extern "C" unsigned glclbench_gl_object_in(std::uint64_t allocation);
