#include "platform/sha256.hpp"

#include <stdexcept>

#include "platform/windows/win32.hpp"
// After windows.h.
#include <bcrypt.h>

namespace glclbench {

Sha256::Sha256() {
  BCRYPT_ALG_HANDLE algorithm = nullptr;
  BCRYPT_HASH_HANDLE hash = nullptr;
  if (BCryptOpenAlgorithmProvider(&algorithm, BCRYPT_SHA256_ALGORITHM, nullptr, 0) < 0 ||
      BCryptCreateHash(algorithm, &hash, nullptr, 0, nullptr, 0, 0) < 0) {
    throw std::runtime_error("Windows offers no SHA-256");
  }
  state_.reset(hash, [algorithm](void* own) {
    BCryptDestroyHash(own);
    BCryptCloseAlgorithmProvider(algorithm, 0);
  });
}

void Sha256::add(const void* data, std::size_t bytes) noexcept {
  BCryptHashData(state_.get(), static_cast<UCHAR*>(const_cast<void*>(data)),
                 static_cast<ULONG>(bytes), 0);
}

std::array<unsigned char, 32> Sha256::digest() {
  std::array<unsigned char, 32> bytes{};
  BCryptFinishHash(state_.get(), bytes.data(), sizeof bytes, 0);
  return bytes;
}

}  // namespace glclbench
