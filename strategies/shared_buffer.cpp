// shared-buffer: GL packs the texture into a buffer on the GPU, which the kernel gets as a pointer.
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/gl_sharing.hpp"
#include "strategies/support/packer.hpp"
#include "strategies/support/unpacker.hpp"

namespace glclbench {
namespace {

class SharedBuffer final : public ClStrategy {
 public:
  explicit SharedBuffer(const Rig& rig)
      : ClStrategy(rig), packer_(rig), unpacker_(rig_), sharing_(rig_) {
    Destination destination;
    for (int slot = 0; slot < rig.depth; ++slot) {
      packed_.push_back(gl_buffer(rig.buffer_bytes()));
      frames_.push_back(sharing_.share(slot, packed_.back(), rig.frame_access()));
      if (!rig.job.round_trip) continue;
      results_.push_back(gl_buffer(rig.output_buffer_bytes()));
      destination.objects.push_back(sharing_.share(slot, results_.back(), rig.output_access()));
    }
    prepare_kernel(Source::kBuffer, {}, destination);
  }

  // A compute shader does the packing. glGetTextureImage into the same buffer is simpler, but some
  // GPUs run it at a small part of their memory's speed.
  void start(int slot) override {
    packer_.pack_for_opencl(texture(slot), packed_[slot]);
    sharing_.end_gl_work(slot);
  }

  void hand_over_together(Batch batch) override {
    const cl::CommandQueue& queue = rig_.queue(batch.front());
    std::vector<cl::Memory> objects = sharing_.await_gl(batch);
    rig_.trace->cl(Stage::kAcquire, [&](cl::Event* event) {
      queue.enqueueAcquireGLObjects(&objects, sharing_.gl_events(), event);
    });
    for (const int slot : batch) enqueue_kernel(slot, frames_[slot]);
    sharing_.release(batch, [&queue, objects](cl::Event* event) {
      queue.enqueueReleaseGLObjects(&objects, nullptr, event);
    });
    for (const int slot : batch) enqueue_answer(slot);
  }

  void after_answer(int slot) override { sharing_.release_if_put_off(slot); }

  void reclaim(int slot) override {
    sharing_.await_release(slot);
    if (rig_.job.round_trip) unpacker_.unpack(results_[slot], returned(slot));
  }

  void tune(const FrameTimer& frame_us) override { sharing_.tune(frame_us); }
  [[nodiscard]] bool waits_for_all_of_gl() const override { return sharing_.implicit(); }

 private:
  Packer packer_;
  Unpacker unpacker_;
  std::vector<GlObject> packed_, results_;
  GlSharing sharing_;  // these two last: CL's buffers are released before GL deletes its own
  std::vector<cl::BufferGL> frames_;
};

}  // namespace

StrategyInfo shared_buffer() {
  return {.name = "shared-buffer",
          .route = Route::kSharing,
          .limit = {Limit::kAcquireRelease, Limit::kDeviceCopy, Limit::kKernelBuffer},
          .make = make<SharedBuffer>,
          .summary = "a GL shader packs the texture into a shared buffer",
          .look = {"#009E73", Marker::kTriangle},
          .can = kEverything,
          .packs = true,
          .thread = ClThread::kSecondIfPaced,
          .way_around = 2};
}

}  // namespace glclbench
