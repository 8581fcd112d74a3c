// An image file or pipe, read once from start to end and hashed on the way. It is read on demand,
// so that a header can be refused before memory is taken.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/descriptor.hpp"
#include "platform/sha256.hpp"

namespace glclbench {

inline constexpr std::string_view kImageKinds =
    "PNG, JPEG, BMP, TGA, PPM, PGM, EXR and Radiance HDR";

class ImageSource {
 public:
  // Throws BadInput.
  explicit ImageSource(const std::string& path);

  // The next `count` bytes, or those that there are, which stay untaken. Valid until the next call.
  std::string_view peek(std::size_t count);

  // Refuses the file as cut off unless that many bytes are left.
  void require(std::size_t count, std::string_view kind);

  // The next bytes, `most` at most, valid until the next call; none at the end or after an error.
  // Decoders call it from C, so it cannot throw.
  std::span<const unsigned char> take(std::size_t most) noexcept;

  // Copies the next `count` bytes, and returns how many there were.
  std::size_t read(void* target, std::size_t count) noexcept;

  // Whether more was asked for than the file holds.
  [[nodiscard]] bool exhausted() const { return exhausted_; }

  // Reads what is left, and returns the whole file's SHA-256 in hexadecimal.
  std::string finish();

  // Throws BadInput that names the file. If reading failed, that is given as the cause instead.
  [[noreturn]] void refuse(std::string_view cause) const;

  // The same for a decoder that gave up on a file of this kind.
  [[noreturn]] void refuse_damaged(std::string_view kind, std::string_view detail) const;

 private:
  bool read_block();

  std::string path_;
  std::vector<unsigned char> buffer_;
  std::size_t taken_ = 0;  // of the buffer
  Sha256 hash_;
  Descriptor file_;
  int error_ = 0;
  bool exhausted_ = false;
};

}  // namespace glclbench
