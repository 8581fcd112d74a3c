#include "bench/measuring/images/source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"
#include "platform/files.hpp"

namespace glclbench {

ImageSource::ImageSource(const std::string& path) : path_(path), block_(1 << 16) {
  file_ = open_to_read(path);
  if (!file_) {
    error_ = errno;
    refuse("it cannot be opened");
  }
  refill();
  if (unread_.empty()) refuse(fmt::format("the file is empty; accepted: {}", kImageKinds));
}

std::string_view ImageSource::head() const {
  return {reinterpret_cast<const char*>(unread_.data()), unread_.size()};
}

// Fills the block even from a slow pipe, so that the first one holds the whole header.
void ImageSource::refill() noexcept {
  const std::size_t filled =
      error_ == 0 ? read_up_to(file_.get(), block_.data(), block_.size()) : 0;
  if (filled < block_.size() && error_ == 0) error_ = errno;
  unread_ = {block_.data(), filled};
  hash_.add(block_.data(), filled);
}

std::span<const unsigned char> ImageSource::take(std::size_t most) noexcept {
  if (unread_.empty()) refill();
  exhausted_ = unread_.empty();
  const auto taken = unread_.first(std::min(most, unread_.size()));
  unread_ = unread_.subspan(taken.size());
  return taken;
}

std::size_t ImageSource::read(void* target, std::size_t count) noexcept {
  std::size_t copied = 0;
  while (copied < count && !exhausted_) {
    const auto bytes = take(count - copied);
    std::copy(bytes.begin(), bytes.end(), static_cast<unsigned char*>(target) + copied);
    copied += bytes.size();
  }
  return copied;
}

std::string ImageSource::finish() {
  while (!exhausted_) take(block_.size());
  if (error_ != 0) refuse("it cannot be read");
  return fmt::format("{:02x}", fmt::join(hash_.digest(), ""));
}

void ImageSource::refuse(std::string_view cause) const {
  std::string reason = error_ == 0 ? std::string(cause) : std::generic_category().message(error_);
  if (error_ == EISDIR) reason = fmt::format("a folder, not an image; accepted: {}", kImageKinds);
  throw BadInput(fmt::format("{}: {}", printable(path_), reason));
}

void ImageSource::refuse_damaged(std::string_view kind, std::string_view detail) const {
  refuse(exhausted_ ? fmt::format("the {} file is cut off", kind)
                    : fmt::format("corrupt or unsupported {} file: {}", kind, printable(detail)));
}

}  // namespace glclbench
