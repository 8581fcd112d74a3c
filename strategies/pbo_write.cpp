// pbo-write: GL reads into a pixel buffer, and OpenCL copies from that buffer's mapping.
#include "gpu/errors.hpp"
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/early_switch.hpp"
#include "strategies/support/pages.hpp"

namespace glclbench {
namespace {

class PboWrite final : public ClStrategy {
 public:
  explicit PboWrite(const Rig& rig) : ClStrategy(rig), early_switch_(rig_) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      slots_.push_back({UploadTarget(rig), streaming_pbo(rig.bytes())});
      if (!rig.job.round_trip) continue;
      slots_.back().output = streaming_pbo(rig.output_bytes(), GL_MAP_WRITE_BIT);
    }
    prepare_kernel_for_uploads();
    rig.note("sync", "blocking-map");
  }

  void start(int slot) override {
    early_switch_.start_readback([&] {
      texture(slot).read_into(rig_.rows, slots_[slot].pbo);
      rig_.paced ? slots_[slot].written.place() : glFlush();
    });
  }

  void hand_over_together(Batch batch) override {
    for (const int slot : batch) {
      Slot& own = slots_[slot];
      const void* pixels = nullptr;
      // Mapping waits for this buffer's readback, and for no later one; but not in another context.
      early_switch_.await_readback([&] {
        own.written.wait();
        pixels = map_buffer(own.pbo, rig_.bytes(), GL_MAP_READ_BIT);
      });
      rig_.trace->cl(Stage::kUpload, [&](cl::Event* event) {
        own.frame.enqueue_write(rig_.queue(slot), CL_FALSE, {0, rig_.rows.count}, pixels, event);
      });
      early_switch_.after_upload(slot);
    }
    for (const int slot : batch) enqueue_kernel(slot, slots_[slot].frame.object());
    for (const int slot : batch) {
      if (rig_.job.round_trip) download(slot);
      enqueue_answer(slot);
    }
  }

  // The write does not block, so the mapping has to last until the answer shows that it is over.
  // The context that mapped a buffer unmaps it.
  Answer answer(int slot) override {
    const Answer found = ClStrategy::answer(slot);
    unmap_buffer(slots_[slot].pbo);
    if (rig_.job.round_trip) unmap_buffer(slots_[slot].output);
    if (rig_.job.round_trip && rig_.paced) glFinish();
    return found;
  }

  void reclaim(int slot) override {
    if (!rig_.job.round_trip) return;
    rig_.trace->gl(Stage::kGlUpload,
                   [&] { returned(slot).write_from(rig_.rows, slots_[slot].output); });
  }

  void tune(const FrameTimer& frame_us) override { tune_overlap(rig_, frame_us); }

 private:
  void download(int slot) try {
    // GL read this buffer before it began that readback, so there is nothing to wait for.
    consumer().enqueue_download(slot, map_buffer(slots_[slot].output, rig_.output_bytes(),
                                                 GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT));
  } catch (const cl::Error& error) {
    // Intel's runtime has to pin the destination, which a GPU buffer's mapping does not allow.
    if (error.err() != CL_OUT_OF_RESOURCES || rig_.cl->info().maker != Vendor::kIntel) throw;
    rig_.cl->finish();
    throw Unsupported(cl_failure(error.what(), error.err()) +
                      ". The driver does not copy into a mapped GL buffer.");
  }

  struct Slot {
    UploadTarget frame;
    GlObject pbo, output;
    GlFence written;
  };
  EarlySwitch early_switch_;
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo pbo_write() {
  return {.name = "pbo-write",
          .route = Route::kHost,
          .limit = {Limit::kPboReadback, Limit::kPageableUpload, Limit::kFloor},
          .make = make<PboWrite>,
          .summary = "GL reads into a pixel buffer, and OpenCL copies from its mapping",
          .look = {"#AA4499", Marker::kSquare},
          .can = kEverything,
          .thread = ClThread::kSecondIfPaced,
          .way_around = 5};
}

}  // namespace glclbench
