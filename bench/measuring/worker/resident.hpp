// No route at all: the kernel on a frame that is already on the device. It gives the floor that
// every OpenCL strategy stands on.
#pragma once

#include "bench/measuring/images/images.hpp"
#include "bench/measuring/scene/oracle.hpp"
#include "strategies/support/cl_strategy.hpp"

namespace glclbench {

// Holds the oracle's first frame.
class Resident final : public ClStrategy {
 public:
  Resident(const Rig& rig, const Oracle& oracle, bool image) : ClStrategy(rig) {
    const Job& job = rig.job;
    const bool padded = image && job.format.channels == 3;
    Image frame = oracle.scene().frame(oracle.variation(0));
    if (padded) frame = converted(frame, format_named("rgba8"));
    if (image) {
      require_image_size(*rig.cl, job.size);
      cl::ImageFormat format = stored_image_format(plain_format(job.format));
      if (job.format.bgra) format.image_channel_order = CL_BGRA;
      frame_ = cl::Image2D(rig.cl->context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, format,
                           job.size.width, job.size.height, 0, frame.bytes.data());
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

 private:
  cl::Memory frame_;
};

}  // namespace glclbench
