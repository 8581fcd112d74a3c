// No route at all: the kernel on a frame that is already on the device. It gives the floor that
// every OpenCL strategy stands on.
#pragma once

#include <cstring>

#include "bench/measuring/scene/oracle.hpp"
#include "strategies/support/cl_strategy.hpp"

namespace glclbench {

// Holds the oracle's first frame.
class Resident final : public ClStrategy {
 public:
  Resident(const Rig& rig, const Oracle& oracle, bool image) : ClStrategy(rig) {
    const Job& job = rig.job;
    const bool padded = image && job.format.channels == 3;
    Image frame(padded ? format_named("rgba8") : job.format, job.size);
    for (int y = 0; y < job.size.height; ++y) {
      std::byte* row = frame.row(y);
      oracle.scene().frame_row(oracle.variation(0), y, row);
      for (int x = job.size.width - 1; padded && x > 0; --x)
        std::memmove(row + 4 * x, row + 3 * x, 3);
    }
    if (image) {
      require_image_size(*rig.cl, job.size);
      frame_ = cl::Image2D(rig.cl->context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                           stored_image_format(job.format), job.size.width, job.size.height, 0,
                           frame.bytes.data());
    } else {
      const cl::Buffer buffer = frame_buffer();
      rig.queue(0).enqueueWriteBuffer(buffer, CL_TRUE, 0, rig.bytes(), frame.bytes.data());
      frame_ = buffer;
    }
    prepare_kernel(image ? Source::kImage : Source::kBuffer, {.padded = padded});
  }

  void start(int /*slot*/) override {}
  void hand_over(int slot) override {
    enqueue_kernel(slot, frame_);
    enqueue_answer(slot);
  }
  [[nodiscard]] std::string_view sync() const override { return "none"; }

 private:
  cl::Memory frame_;
};

}  // namespace glclbench
