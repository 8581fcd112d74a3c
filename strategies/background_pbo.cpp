// background-pbo: a second thread, with a shared GL context, reads the frame back into pinned
// memory and feeds OpenCL. In the rendering context a readback holds up the next frame; in another
// it runs beside it, on a copy engine.
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/early_switch.hpp"
#include "strategies/support/gl_thread.hpp"
#include "strategies/support/pages.hpp"

namespace glclbench {
namespace {

class BackgroundPbo final : public ClStrategy {
 public:
  explicit BackgroundPbo(const Rig& rig) : ClStrategy(rig), early_switch_(rig_) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      Slot& own = slots_.emplace_back(
          Slot{SharedPages::accepted(*rig.cl, rig.buffer_bytes()), UploadTarget(rig)});
      if (rig.job.round_trip) own.output.emplace(*rig.cl, rig.output_bytes(), own.pages.pinning);
    }
    prepare_kernel_for_uploads();
    rig.note("sync", "fence");
    rig.note("pinning", slots_.front().pages.way());
    // Another context sees an object only once the commands that made it have completed.
    glFinish();
    const auto make_framebuffers = [this] {
      for (const Texture& own : rig_.textures) framebuffers_.push_back(own.new_framebuffer());
    };
    rig.second_thread->post(make_framebuffers).get();
  }

  ~BackgroundPbo() override {
    rig_.second_thread->post([this] { framebuffers_.clear(); }).wait();
  }

  void start(int slot) override { slots_[slot].rendered.place(); }

  // This and send_back() run on the second thread. GL's timer queries belong to one context, so
  // their GL stages are on the host's clock.
  void hand_over_together(Batch batch) override {
    for (const int slot : batch) {
      Slot& own = slots_[slot];
      own.rendered.wait();
      rig_.trace->host(Stage::kGlReadback, [&] {
        texture(slot).read_into(rig_.rows, own.pages.pbo.mapped.buffer, own.pages.pbo.offset,
                                framebuffers_[slot].id());
        own.copied.place();
        early_switch_.begin();
        own.copied.wait();
      });
      // A kernel that waited behind the upload would keep the GPU from GL's next frame.
      const cl_bool blocking = rig_.back_to_back && !rig_.paced ? CL_TRUE : CL_FALSE;
      rig_.trace->cl(Stage::kUpload, [&](cl::Event* event) {
        own.frame.enqueue_write(rig_.queue(slot), blocking, {0, rig_.rows.count},
                                own.pages.pinned.data(), event);
      });
      early_switch_.after_upload(slot);
    }
    for (const int slot : batch) enqueue_kernel(slot, slots_[slot].frame.object());
    for (const int slot : batch) enqueue_answer(slot);
  }

  void send_back(int slot) override {
    Slot& own = slots_[slot];
    if (!own.output) return;
    consumer().enqueue_download(slot, own.output->pinned.data());
    rig_.queue(slot).finish();
    rig_.trace->host(Stage::kGlUpload, [&] {
      returned(slot).write_from(rig_.rows, own.output->pbo.mapped.buffer, own.output->pbo.offset);
      own.copied.place();
      if (rig_.trace->on()) glFinish();
    });
  }

  void reclaim(int slot) override {
    if (rig_.job.round_trip) slots_[slot].copied.wait_in_gl();
  }

 private:
  struct Slot {
    SharedPages pages;
    UploadTarget frame;
    std::optional<SharedPages> output;
    GlFence rendered, copied;
  };
  EarlySwitch early_switch_;
  std::vector<Slot> slots_;
  std::vector<GlObject> framebuffers_;  // the second context's
};

}  // namespace

StrategyInfo background_pbo() {
  return {
      .name = "background-pbo",
      .route = Route::kHost,
      .limit = {Limit::kPinnedDownload, Limit::kPinnedUpload, Limit::kFloor},
      .make = make<BackgroundPbo>,
      .summary = "a second thread reads the frame back and feeds OpenCL while the first renders",
      .look = {"#117733", Marker::kStar},
      .can = kEverything,
      .thread = ClThread::kSecond};
}

}  // namespace glclbench
