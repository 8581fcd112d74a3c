// libpng and libjpeg report an error by calling a function that must not return.
#pragma once

#include <array>
#include <csetjmp>
#include <cstdio>

namespace glclbench {

class ErrorTrap {
 public:
  // False if `calls` ended in spring(). The jump runs no destructors, so neither `calls` nor the
  // callbacks that it reaches may hold an object that has one.
  template <typename Calls>
  [[nodiscard]] bool run(const Calls& calls) {
    if (setjmp(target_) != 0) return false;
    calls();
    return true;
  }

  [[noreturn]] void spring(const char* message) {
    std::snprintf(message_.data(), message_.size(), "%s", message);
    std::longjmp(target_, 1);
  }

  [[nodiscard]] const char* message() const { return message_.data(); }

 private:
  std::jmp_buf target_{};
  std::array<char, 256> message_{};
};

}  // namespace glclbench
