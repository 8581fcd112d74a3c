// The frames that GL renders, and the reference that they are compared with. A frame is a formula,
// which kernels/frame.glsl follows on the GPU and frame_row() on the host; none is stored.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "gpu/format.hpp"

namespace glclbench {

// Outside `altered` a frame equals the reference. Inside, each pixel is by chance the reference's,
// the input's, or noise, so that a stale or misplaced part of any frame changes its answer.
struct Variation {
  std::uint32_t salt = 0;                        // 0: the input, unaltered
  int left = 0, top = 0, right = 0, bottom = 0;  // `altered`; right and bottom lie beyond it
  // Two frames of a cycle have no `altered`. The same `lots` divide their pixels into halves 1 and
  // 2, and each surely changes its own half alone. So every pixel changes within a cycle.
  std::uint32_t lots = 0, half = 0;
  // A drawn frame has all that on one colour of a chessboard, and is flat on the other.
  int square = 0, colour = 0;  // the side of a square; 0 for no board
  // A test frame is both halves at once: all noise, with these bits of each word turned over.
  static constexpr std::uint32_t kWhole = 3;
  std::uint32_t flips = 0;
};

// kernels/common.glsl has the same hash.
constexpr std::uint32_t mixed(std::uint32_t h) {
  h = (h ^ h >> 16) * 0x9e3779b1U;
  h = (h ^ h >> 15) * 0x85ebca77U;
  return h ^ h >> 13;
}

class Scene {
 public:
  // The reference is noise.
  Scene(const Format& format, Size size, std::uint32_t seed, bool drawn = false);
  Scene(Image input, Image reference, std::uint32_t seed, bool drawn = false);

  [[nodiscard]] const Image& reference() const { return reference_; }
  [[nodiscard]] const std::optional<Image>& input() const { return input_; }
  [[nodiscard]] std::uint32_t key() const { return key_; }

  [[nodiscard]] bool drawn() const { return drawn_; }

  // A frame for that place in the cycle; each attempt gives another. With images, frame 0 is the
  // input itself.
  [[nodiscard]] Variation variation(int number, int attempt = 0) const;
  // Two frames outside the cycle, which differ from each other in every byte.
  [[nodiscard]] std::array<Variation, 2> test_frames() const;
  [[nodiscard]] Image frame(const Variation& variation) const;
  [[nodiscard]] std::array<std::byte, 16> flat_pixel(const Variation& variation) const;
  void frame_row(const Variation& variation, int y, std::byte* row) const;

 private:
  void mixed_row(const Variation& variation, int y, std::byte* row) const;
  void halved_row(const Variation& variation, int y, std::byte* row) const;

  bool drawn_;
  std::uint32_t key_;
  Image reference_;
  std::optional<Image> input_;
};

}  // namespace glclbench
