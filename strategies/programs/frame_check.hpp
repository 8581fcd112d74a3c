// The benchmark's own work in each frame of a user's program: see kernels/frame_check.cl.
#pragma once

#include <optional>

#include "strategies/programs/launches.hpp"
#include "strategies/support/tally.hpp"

namespace glclbench {

// The bits of a frame's words that count. Not every route brings the stencil.
std::uint32_t checked_bits(const Format& format);

// It runs while the frame is OpenCL's, because only then does it see what the kernels saw. It
// follows them, so as not to warm the caches for them, unless they can alter the frame.
class FrameCheck {
 public:
  // `image` says which form of the frame to look at.
  FrameCheck(const Rig& rig, const Launches& launches, bool image, const cl::Buffer& tallies);

  void before_kernels(const cl::CommandQueue& queue, const Forms& frame);
  void after_kernels(const cl::CommandQueue& queue, const Forms& frame, const cl::Memory& output);

  // `sum` is the frame's checksum, and `changed` the output's in a round trip.
  static Answer answer(std::span<const Tally> tallies);

 private:
  void enqueue(HelperKernel& check, const cl::CommandQueue& queue) const;

  const Rig& rig_;
  bool image_;
  std::optional<HelperKernel> before_, after_;
};

}  // namespace glclbench
