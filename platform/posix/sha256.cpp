#include "platform/sha256.hpp"

// OpenSSL's newer interface reads the system's settings and loads the modules that they name, which
// need not suit the OpenSSL in the portable program.
#define OPENSSL_API_COMPAT 10101
#include <openssl/sha.h>

namespace glclbench {

Sha256::Sha256() : state_(std::make_shared<SHA256_CTX>()) {
  SHA256_Init(static_cast<SHA256_CTX*>(state_.get()));
}

void Sha256::add(const void* data, std::size_t bytes) noexcept {
  SHA256_Update(static_cast<SHA256_CTX*>(state_.get()), data, bytes);
}

std::array<unsigned char, 32> Sha256::digest() {
  std::array<unsigned char, 32> bytes{};
  SHA256_Final(bytes.data(), static_cast<SHA256_CTX*>(state_.get()));
  return bytes;
}

}  // namespace glclbench
