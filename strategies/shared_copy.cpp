// shared-copy: OpenCL copies the shared image to a buffer, for kernels that want a pointer.
#include "strategies/support/sharing_strategy.hpp"

namespace glclbench {
namespace {

class SharedCopy final : public SharingStrategy {
 public:
  explicit SharedCopy(const Rig& rig) : SharingStrategy(rig) {
    require_image_size(*rig.cl, rig.job.size);
    for (const Texture& texture : rig.textures) images_.push_back(share_texture(*rig.cl, texture));
    // The copy has the image's bytes as they are: perhaps BGRA, and four to a pixel for rgb8.
    const Arrival arrival = arrival_of(images_.front(), rig.job.format);
    const std::size_t bytes = rig.buffer_bytes() + (arrival.padded ? rig.job.size.pixels() : 0);
    for (int slot = 0; slot < rig.depth; ++slot) {
      buffers_.push_back(rig.cl->buffer(CL_MEM_READ_WRITE, bytes));
    }
    prepare_kernel(Source::kBuffer, arrival);
  }

  void hand_over(int slot) override {
    const cl::size_type width = rig_.job.size.width;
    const cl::size_type height = rig_.job.size.height;
    acquire(slot, images_[slot]);
    rig_.trace->cl("copy", [&](cl::Event* event) {
      rig_.queue(slot).enqueueCopyImageToBuffer(images_[slot], buffers_[slot], {0, 0, 0},
                                                {width, height, 1}, 0, nullptr, event);
    });
    // Releasing before the kernel would hand the GPU to GL and back in the middle of the frame.
    enqueue_kernel(slot, buffers_[slot]);
    release(slot, images_[slot]);
    enqueue_answer(slot);
  }

 private:
  std::vector<cl::ImageGL> images_;
  std::vector<cl::Buffer> buffers_;
};

}  // namespace

StrategyInfo shared_copy() {
  return {.name = "shared-copy",
          .route = Route::kSharing,
          .limit = {Limit::kAcquireRelease, Limit::kDeviceCopy, Limit::kKernelBuffer},
          .make = make<SharedCopy>,
          .summary = "OpenCL copies the shared texture to a buffer",
          .look = {"#56B4E9", Marker::kSquare}};
}

}  // namespace glclbench
