// SHA-256, from the system's cryptographic library.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

namespace glclbench {

class Sha256 {
 public:
  // Throws std::runtime_error.
  Sha256();

  // Less than 4 GiB at a time.
  void add(const void* data, std::size_t bytes) noexcept;
  // Only once.
  std::array<unsigned char, 32> digest();

 private:
  std::shared_ptr<void> state_;
};

}  // namespace glclbench
