// libstdc++'s std::random_device refers to this function, which glibc has only since 2.36.
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

extern "C" std::uint32_t arc4random() noexcept {
  std::uint32_t number = 0;
  if (getentropy(&number, sizeof number) != 0) std::abort();  // as glibc's does
  return number;
}
