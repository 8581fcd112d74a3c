#include "bench/measuring/images/source.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <system_error>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"

namespace glclbench {

ImageSource::ImageSource(const std::string& path)
    : path_(path), block_(1 << 16), hash_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  if (!hash_ || EVP_DigestInit_ex(hash_.get(), EVP_sha256(), nullptr) != 1) {
    throw std::runtime_error("OpenSSL offers no SHA-256");
  }
  const int fd = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (fd < 0) refuse(std::generic_category().message(errno));
  file_ = Descriptor(fd);
  refill();
  if (unread_.empty()) refuse("the file is empty; accepted: PNG and JPEG");
}

bool ImageSource::starts_with(std::string_view signature) const {
  return unread_.size() >= signature.size() &&
         std::memcmp(unread_.data(), signature.data(), signature.size()) == 0;
}

// Fills the block even from a slow pipe, so that the first one holds the whole signature.
void ImageSource::refill() noexcept {
  std::size_t filled = 0;
  while (filled < block_.size() && error_ == 0) {
    const ssize_t count = read(file_.get(), block_.data() + filled, block_.size() - filled);
    if (count == 0) break;
    if (count > 0) filled += count;
    if (count < 0 && errno != EINTR) error_ = errno;
  }
  unread_ = {block_.data(), filled};
  EVP_DigestUpdate(hash_.get(), block_.data(), filled);
}

std::span<const unsigned char> ImageSource::take(std::size_t most) noexcept {
  if (unread_.empty()) refill();
  exhausted_ = unread_.empty();
  const auto taken = unread_.first(std::min(most, unread_.size()));
  unread_ = unread_.subspan(taken.size());
  return taken;
}

std::string ImageSource::finish() {
  while (!exhausted_) take(block_.size());
  if (error_ != 0) refuse("it cannot be read");
  std::array<unsigned char, 32> digest{};
  EVP_DigestFinal_ex(hash_.get(), digest.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

void ImageSource::refuse(std::string_view cause) const {
  std::string reason = error_ == 0 ? std::string(cause) : std::generic_category().message(error_);
  if (error_ == EISDIR) reason = "a folder, not an image; accepted: PNG and JPEG files";
  throw BadInput(fmt::format("{}: {}", printable(path_), reason));
}

void ImageSource::refuse_damaged(std::string_view kind, std::string_view detail) const {
  refuse(exhausted_ ? fmt::format("the {} file is cut off", kind)
                    : fmt::format("corrupt or unsupported {} file: {}", kind, printable(detail)));
}

}  // namespace glclbench
