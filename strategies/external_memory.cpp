// external-memory: one Vulkan allocation is both the GL texture and the CL image.
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/imports.hpp"

namespace glclbench {
namespace {

class ExternalMemory final : public ClStrategy {
 public:
  explicit ExternalMemory(const Rig& rig) : ClStrategy(rig), imports_(rig_) {
    const Surface surface = rig.job.route_surface();
    require_image_size(*rig.cl, surface.size);
    Destination destination;
    for (int slot = 0; slot < rig.depth; ++slot) {
      frames_.push_back(&imports_.texture(slot, surface, CL_MEM_READ_ONLY));
      if (!rig.job.round_trip) continue;
      outputs_.push_back(&imports_.texture(slot, rig.job.returned_surface(), rig.output_access()));
      destination.objects.push_back(outputs_.back()->image);
    }
    prepare_kernel(Source::kImage, arrival_of(frames_.front()->image, surface), destination);
    // OpenCL 1.2 has no image format of bit fields, so it imports the memory as plain words.
    if (surface.format.packed() && !surface.format.depth) rig.note("detour", "integer-view");
  }

  void start(int slot) override { imports_.end_gl_work(slot); }

  void hand_over_together(Batch batch) override {
    const cl::CommandQueue& queue = rig_.queue(batch.front());
    const std::vector<cl::Memory> objects = imports_.await_gl(batch);
    rig_.trace->cl(Stage::kAcquire, [&](cl::Event* event) {
      imports_.cl().acquire(queue, objects, event);  // clEnqueueAcquireExternalMemObjectsKHR
    });
    for (const int slot : batch) enqueue_kernel(slot, frames_[slot]->image);
    rig_.trace->cl(Stage::kRelease, [&](cl::Event* event) {
      imports_.cl().release(queue, objects, event);  // clEnqueueReleaseExternalMemObjectsKHR
    });
    imports_.end_cl_work(batch);
    for (const int slot : batch) enqueue_answer(slot);
  }

  void after_answer(int slot) override { imports_.answered(slot); }
  void reclaim(int slot) override { imports_.await_cl(slot); }

  void tune(const FrameTimer& frame_us) override { imports_.tune(frame_us); }
  [[nodiscard]] const Texture& texture(int slot) const override { return frames_[slot]->texture; }
  [[nodiscard]] const Texture& returned(int slot) const override { return outputs_[slot]->texture; }

 private:
  Imports imports_;
  std::vector<const ImportedTexture*> frames_, outputs_;
};

}  // namespace

StrategyInfo external_memory() {
  return {.name = "external-memory",
          .route = Route::kImported,
          .limit = {Limit::kFloor},
          .make = make<ExternalMemory>,
          .summary = "one Vulkan allocation is both the GL texture and the CL image",
          .look = {"#D55E00", Marker::kDiamond},
          .can = kEverything,
          .thread = ClThread::kSecondIfPaced};
}

}  // namespace glclbench
