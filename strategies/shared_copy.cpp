// shared-copy: OpenCL copies the shared image to a buffer, for kernels that want a pointer.
#include "gpu/errors.hpp"
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/gl_sharing.hpp"

namespace glclbench {
namespace {

class SharedCopy final : public ClStrategy {
 public:
  explicit SharedCopy(const Rig& rig)
      : ClStrategy(rig),
        sharing_(rig_),
        frames_(sharing_.share(rig.textures, CL_MEM_READ_ONLY)),
        outputs_(sharing_.share(rig.returned, CL_MEM_WRITE_ONLY)),
        arrival_(arrival_of(frames_.front(), rig.job.route_surface())) {
    if (arrival_.depth && rig.job.format.packed()) {
      throw Unsupported("OpenCL cannot copy a depth and stencil image; only a kernel can read one");
    }
    // A copy has the image's bytes as they are: perhaps BGRA, and four to a pixel for rgb8.
    const std::size_t bytes = rig.buffer_bytes() + (arrival_.padded ? rig.job.size.pixels() : 0);
    Destination destination;
    for (int slot = 0; slot < rig.depth; ++slot) {
      copies_.push_back(rig.cl->buffer(CL_MEM_READ_WRITE, bytes));
      if (!rig.job.round_trip) continue;
      destination.arrival = arrival_of(outputs_[slot], rig.job.returned_surface());
      results_.push_back(rig.cl->buffer(CL_MEM_READ_WRITE, destination.arrival.padded
                                                               ? rig.output_bytes() / 3 * 4
                                                               : rig.output_bytes()));
      destination.objects.push_back(results_.back());
    }
    prepare_kernel(Source::kBuffer, arrival_, destination);
  }

  void start(int slot) override { sharing_.end_gl_work(slot); }

  void hand_over_together(Batch batch) override {
    const cl::CommandQueue& queue = rig_.queue(batch.front());
    std::vector<cl::Memory> objects = sharing_.await_gl(batch);
    rig_.trace->cl(Stage::kAcquire, [&](cl::Event* event) {
      queue.enqueueAcquireGLObjects(&objects, sharing_.gl_events(), event);
    });
    for (const int slot : batch) {
      rig_.trace->cl(Stage::kCopy, [&](cl::Event* event) {
        const cl::size_type layer = arrival_.layer;
        queue.enqueueCopyImageToBuffer(frames_[slot], copies_[slot], {0, 0, layer},
                                       region_of(texture(slot).surface().size), 0, nullptr, event);
      });
      // Releasing before the kernel would hand the GPU to GL and back in the middle of the frame.
      enqueue_kernel(slot, copies_[slot]);
      if (!rig_.job.round_trip) continue;
      rig_.trace->cl(Stage::kCopyBack, [&](cl::Event* event) {
        queue.enqueueCopyBufferToImage(results_[slot], outputs_[slot], 0, {0, 0, 0},
                                       region_of(returned(slot).surface().size), nullptr, event);
      });
    }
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
  std::vector<cl::ImageGL> frames_, outputs_;
  Arrival arrival_;
  std::vector<cl::Buffer> copies_, results_;
};

}  // namespace

StrategyInfo shared_copy() {
  return {.name = "shared-copy",
          .route = Route::kSharing,
          .limit = {Limit::kAcquireRelease, Limit::kDeviceCopy, Limit::kKernelBuffer},
          .make = make<SharedCopy>,
          .summary = "OpenCL copies the shared texture to a buffer",
          .look = {"#56B4E9", Marker::kSquare},
          .can = kEverything,
          .thread = ClThread::kSecondIfPaced};
}

}  // namespace glclbench
