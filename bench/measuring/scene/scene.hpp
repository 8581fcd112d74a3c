// The frames that GL renders, and the reference that they are compared with. A frame is a formula,
// which kernels/frame.glsl follows on the GPU and frame_row() on the host; none is stored.
#pragma once

#include <cstdint>
#include <optional>

#include "gpu/format.hpp"

namespace glclbench {

// Outside `altered` a frame equals the reference. Inside, each pixel is by chance the reference's,
// the input's, or noise, so that a stale or misplaced part of any frame changes its answer.
struct Variation {
  std::uint32_t salt = 0;                        // 0: the input, unaltered
  int left = 0, top = 0, right = 0, bottom = 0;  // `altered`; right and bottom lie beyond it
};

class Scene {
 public:
  // The reference is noise.
  Scene(const Format& format, Size size, std::uint32_t seed);
  Scene(Image input, Image reference, std::uint32_t seed);

  [[nodiscard]] const Image& reference() const { return reference_; }
  [[nodiscard]] const std::optional<Image>& input() const { return input_; }
  [[nodiscard]] std::uint32_t key() const { return key_; }

  // With images, number 0 is the input itself.
  [[nodiscard]] Variation variation(int number) const;
  void frame_row(const Variation& variation, int y, std::byte* row) const;

 private:
  std::uint32_t key_;
  Image reference_;
  std::optional<Image> input_;
};

}  // namespace glclbench
