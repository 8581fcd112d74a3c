// shared-buffer: GL packs the texture into a buffer on the GPU, which the kernel gets as a pointer.
#include "strategies/support/packer.hpp"
#include "strategies/support/sharing_strategy.hpp"
#include "strategies/support/unpacker.hpp"

namespace glclbench {
namespace {

class SharedBuffer final : public SharingStrategy {
 public:
  // A compute shader does the packing. glGetTextureImage into the same buffer is simpler, but some
  // GPUs run it at a small part of their memory's speed.
  explicit SharedBuffer(const Rig& rig) : SharingStrategy(rig), packer_(rig), unpacker_(rig_) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      packed_.push_back(gl_buffer(rig.buffer_bytes()));
      frames_.push_back(share_buffer(*rig.cl, packed_.back()));
      if (!rig.job.round_trip) continue;
      results_.push_back(gl_buffer(rig.output_bytes()));
      outputs_.push_back(share_buffer(*rig.cl, results_.back(), CL_MEM_WRITE_ONLY));
    }
    prepare_kernel(Source::kBuffer, {}, {{outputs_.begin(), outputs_.end()}});
  }

  void start(int slot) override {
    packer_.pack_for_opencl(texture(slot), packed_[slot]);
    SharingStrategy::start(slot);
  }

  void hand_over(int slot) override {
    const std::vector<cl::Memory> objects = both(slot, frames_, outputs_);
    acquire(slot, objects);
    enqueue_kernel(slot, frames_[slot]);
    release(slot, objects);
    enqueue_answer(slot);
  }

  void reclaim(int slot) override {
    SharingStrategy::reclaim(slot);
    if (rig_.job.round_trip) unpacker_.unpack(results_[slot], returned(slot));
  }

 private:
  Packer packer_;
  Unpacker unpacker_;
  std::vector<GlObject> packed_, results_;
  std::vector<cl::BufferGL> frames_, outputs_;  // last: released before GL deletes its buffers
};

}  // namespace

StrategyInfo then_shared_buffer() {
  return {.name = "then-shared-buffer",
          .route = Route::kSharing,
          .limit = {Limit::kAcquireRelease, Limit::kDeviceCopy, Limit::kKernelBuffer},
          .make = make<SharedBuffer>,
          .summary = "a GL shader packs the texture into a shared buffer",
          .look = {"#009E73", Marker::kTriangle},
          .can = kEverything,
          .packs = true};
}

}  // namespace glclbench
