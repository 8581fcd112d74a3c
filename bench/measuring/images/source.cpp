#include "bench/measuring/images/source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"
#include "platform/files.hpp"

namespace glclbench {

ImageSource::ImageSource(const std::string& path) : path_(path) {
  file_ = open_to_read(path);
  if (!file_) {
    error_ = errno;
    refuse("it cannot be opened");
  }
  if (!read_block()) refuse(fmt::format("the file is empty; accepted: {}", kImageKinds));
}

bool ImageSource::read_block() {
  constexpr std::size_t kBlock = 1 << 16;
  const std::size_t before = buffer_.size();
  buffer_.resize(before + kBlock);
  const std::size_t filled = error_ == 0 ? read_up_to(file_.get(), &buffer_[before], kBlock) : 0;
  if (filled < kBlock && error_ == 0) error_ = errno;
  hash_.add(&buffer_[before], filled);
  buffer_.resize(before + filled);
  return filled > 0;
}

std::string_view ImageSource::peek(std::size_t count) {
  while (buffer_.size() - taken_ < count) {
    if (!read_block()) count = buffer_.size() - taken_;
  }
  return {reinterpret_cast<const char*>(buffer_.data()) + taken_, count};
}

void ImageSource::require(std::size_t count, std::string_view kind) {
  exhausted_ = peek(count).size() < count;
  if (exhausted_) refuse_damaged(kind, "no more data");
}

std::span<const unsigned char> ImageSource::take(std::size_t most) noexcept {
  if (taken_ == buffer_.size()) {
    buffer_.clear();  // which keeps the room for a block
    taken_ = 0;
    exhausted_ = !read_block();
  }
  const auto bytes = std::span(buffer_).subspan(taken_, std::min(most, buffer_.size() - taken_));
  taken_ += bytes.size();
  return bytes;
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
  while (!exhausted_) take(SIZE_MAX);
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
