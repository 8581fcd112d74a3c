// shared-buffer: GL packs the texture into a buffer on the GPU, which the kernel gets as a pointer.
#include "strategies/support/packer.hpp"
#include "strategies/support/sharing_strategy.hpp"

namespace glclbench {
namespace {

class SharedBuffer final : public SharingStrategy {
 public:
  // A compute shader does the packing. glGetTextureImage into the same buffer is simpler, but some
  // GPUs run it at a small part of their memory's speed.
  explicit SharedBuffer(const Rig& rig) : SharingStrategy(rig), packer_(rig) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      packed_.push_back(gl_buffer(rig.buffer_bytes()));
      shared_.push_back(share_buffer(*rig.cl, packed_.back()));
    }
    prepare_kernel(Source::kBuffer);
  }

  void start(int slot) override {
    rig_.trace->gl("gl_copy", [&] {
      packer_.pack(texture(slot), rig_.rows, packed_[slot]);
      glMemoryBarrier(GL_ALL_BARRIER_BITS);
    });
    SharingStrategy::start(slot);
  }

  void hand_over(int slot) override {
    acquire(slot, shared_[slot]);
    enqueue_kernel(slot, shared_[slot]);
    release(slot, shared_[slot]);
    enqueue_answer(slot);
  }

 private:
  Packer packer_;
  std::vector<GlObject> packed_;
  std::vector<cl::BufferGL> shared_;  // declared last: released before GL deletes its buffers
};

}  // namespace

StrategyInfo shared_buffer() {
  return {.name = "shared-buffer",
          .route = Route::kSharing,
          .limit = {Limit::kAcquireRelease, Limit::kDeviceCopy, Limit::kKernelBuffer},
          .make = make<SharedBuffer>,
          .summary = "a GL shader packs the texture into a shared buffer",
          .look = {"#009E73", Marker::kTriangle}};
}

}  // namespace glclbench
