#include "platform/sha256.hpp"

#include <openssl/evp.h>

#include <stdexcept>

namespace glclbench {

Sha256::Sha256() : state_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  if (!state_ ||
      EVP_DigestInit_ex(static_cast<EVP_MD_CTX*>(state_.get()), EVP_sha256(), nullptr) != 1) {
    throw std::runtime_error("OpenSSL offers no SHA-256");
  }
}

void Sha256::add(const void* data, std::size_t bytes) noexcept {
  EVP_DigestUpdate(static_cast<EVP_MD_CTX*>(state_.get()), data, bytes);
}

std::array<unsigned char, 32> Sha256::digest() {
  std::array<unsigned char, 32> bytes{};
  EVP_DigestFinal_ex(static_cast<EVP_MD_CTX*>(state_.get()), bytes.data(), nullptr);
  return bytes;
}

}  // namespace glclbench
