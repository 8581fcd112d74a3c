// shared-image: the texture itself is the kernel's image.
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/gl_sharing.hpp"

namespace glclbench {
namespace {

class SharedImage final : public ClStrategy {
 public:
  explicit SharedImage(const Rig& rig)
      : ClStrategy(rig), sharing_(rig_), frames_(sharing_.share(rig.textures, CL_MEM_READ_ONLY)) {
    const std::vector<cl::ImageGL> outputs = sharing_.share(rig.returned, rig.output_access());
    Destination destination{{outputs.begin(), outputs.end()}};
    if (rig.job.round_trip)
      destination.arrival = arrival_of(outputs.front(), rig.job.returned_surface());
    prepare_kernel(Source::kImage, arrival_of(frames_.front(), rig.job.route_surface()),
                   destination);
  }

  void start(int slot) override { sharing_.end_gl_work(slot); }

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
  void reclaim(int slot) override { sharing_.await_release(slot); }

  void tune(const FrameTimer& frame_us) override { sharing_.tune(frame_us); }
  [[nodiscard]] bool waits_for_all_of_gl() const override { return sharing_.implicit(); }

 private:
  GlSharing sharing_;
  std::vector<cl::ImageGL> frames_;
};

}  // namespace

StrategyInfo shared_image() {
  return {.name = "shared-image",
          .route = Route::kSharing,
          .limit = {Limit::kAcquireRelease, Limit::kKernelImage},
          .make = make<SharedImage>,
          .summary = "the shared texture itself is the kernel's image",
          .look = {"#0072B2", Marker::kCircle},
          .can = kEverything,
          .thread = ClThread::kSecondIfPaced};
}

}  // namespace glclbench
