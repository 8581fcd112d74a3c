// external-buffer: GL packs the texture into a buffer that Vulkan allocated, and OpenCL imports
// that as a plain pointer. The texture itself is an ordinary one, of any kind and format.
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/imports.hpp"
#include "strategies/support/packer.hpp"
#include "strategies/support/unpacker.hpp"

namespace glclbench {
namespace {

class ExternalBuffer final : public ClStrategy {
 public:
  explicit ExternalBuffer(const Rig& rig)
      : ClStrategy(rig), imports_(rig_), packer_(rig), unpacker_(rig_) {
    Destination destination;
    for (int slot = 0; slot < rig.depth; ++slot) {
      packed_.push_back(&imports_.buffer(slot, rig.buffer_bytes(), rig.frame_access()));
      if (!rig.job.round_trip) continue;
      outputs_.push_back(&imports_.buffer(slot, rig.output_buffer_bytes(), rig.output_access()));
      destination.objects.push_back(outputs_.back()->cl);
    }
    prepare_kernel(Source::kBuffer, {}, destination);
  }

  void start(int slot) override {
    rig_.trace->gl(Stage::kGlCopy, [&] {
      packer_.pack(texture(slot), rig_.rows, packed_[slot]->gl);  // a compute shader
      glMemoryBarrier(GL_ALL_BARRIER_BITS);
    });
    imports_.end_gl_work(slot);
  }

  void hand_over_together(Batch batch) override {
    const cl::CommandQueue& queue = rig_.queue(batch.front());
    const std::vector<cl::Memory> objects = imports_.await_gl(batch);
    rig_.trace->cl(Stage::kAcquire, [&](cl::Event* event) {
      imports_.cl().acquire(queue, objects, event);  // clEnqueueAcquireExternalMemObjectsKHR
    });
    for (const int slot : batch) enqueue_kernel(slot, packed_[slot]->cl);
    rig_.trace->cl(Stage::kRelease, [&](cl::Event* event) {
      imports_.cl().release(queue, objects, event);  // clEnqueueReleaseExternalMemObjectsKHR
    });
    imports_.end_cl_work(batch);
    for (const int slot : batch) enqueue_answer(slot);
  }

  void reclaim(int slot) override {
    imports_.await_cl(slot);
    if (rig_.job.round_trip) unpacker_.unpack(outputs_[slot]->gl, returned(slot));
  }

  void tune(const FrameTimer& frame_us) override { imports_.tune(frame_us); }

 private:
  Imports imports_;
  Packer packer_;
  Unpacker unpacker_;
  std::vector<const ImportedBuffer*> packed_, outputs_;
};

}  // namespace

StrategyInfo external_buffer() {
  return {.name = "external-buffer",
          .route = Route::kImported,
          .limit = {Limit::kDeviceCopy, Limit::kSwitch, Limit::kKernelBuffer},
          .make = make<ExternalBuffer>,
          .summary = "a GL shader packs the texture into a Vulkan buffer that OpenCL imports",
          .look = {"#882255", Marker::kSquare},
          .can = kEverything,
          .packs = true,
          .thread = ClThread::kSecondIfPaced,
          .way_around = 1};
}

}  // namespace glclbench
