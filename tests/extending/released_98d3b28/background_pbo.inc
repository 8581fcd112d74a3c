// background-pbo: a second thread, with a shared GL context, reads the frame back into pinned
// memory and feeds OpenCL. In the rendering context a readback holds up the next frame; in another
// it runs beside it, on a copy engine.
#include "strategies/support/gl_thread.hpp"
#include "strategies/support/host_strategy.hpp"

namespace glclbench {
namespace {

class BackgroundPbo final : public HostStrategy {
 public:
  explicit BackgroundPbo(const Rig& rig) : HostStrategy(rig), thread_(*rig.gl) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      Slot& own = slots_.emplace_back(
          Slot{SharedPages::accepted(*rig.cl, rig.buffer_bytes()), frame_buffer()});
      if (rig.job.round_trip) own.output.emplace(*rig.cl, rig.output_bytes(), own.pages.pinning);
    }
    prepare_kernel(Source::kBuffer);
    // Another context sees an object only once the commands that made it have completed.
    glFinish();
    thread_
        .post([this] {
          for (const Texture& own : rig_.textures) framebuffers_.push_back(own.new_framebuffer());
        })
        .get();
  }

  ~BackgroundPbo() override {
    thread_
        .post([this] {
          glFinish();
          framebuffers_.clear();
        })
        .wait();
    rig_.cl->finish();
  }

  void start(int slot) override {
    slots_[slot].rendered.place();
    slots_[slot].sent = post([this, slot] { send(slot); });
  }

  void hand_over(int slot) override {
    if (rig_.job.round_trip) slots_[slot].fetched = post([this, slot] { fetch(slot); });
  }

  Answer answer(int slot) override {
    slots_[slot].sent.get();
    return HostStrategy::answer(slot);
  }

  void reclaim(int slot) override {
    if (!rig_.job.round_trip) return;
    slots_[slot].fetched.get();
    slots_[slot].copied.wait_in_gl();
  }

  [[nodiscard]] std::chrono::nanoseconds other_cpu_time() const override {
    return thread_.cpu_time();
  }
  [[nodiscard]] std::string_view pinning() const override { return slots_.front().pages.way(); }
  [[nodiscard]] std::string_view sync() const override { return "fence"; }

 private:
  // The parts of a split frame share one trace, so while it is on their threads take turns.
  std::future<void> post(std::function<void()> job) {
    std::future<void> done = thread_.post(std::move(job));
    if (rig_.trace->on() && rig_.rows.count != rig_.job.size.height) done.wait();
    return done;
  }

  // These two run on the second thread. GL's timer queries belong to one context, so their GL
  // stages are on the host's clock.
  void send(int slot) {
    Slot& own = slots_[slot];
    own.rendered.wait();
    rig_.trace->open(Stage::kGlReadback);
    texture(slot).read_into(rig_.rows, own.pages.pbo.mapped.buffer, own.pages.pbo.offset,
                            framebuffers_[slot].id());
    own.copied.place();
    switch_early();
    own.copied.wait();
    // The kernel is enqueued only after the upload. While it waited, it would keep the GPU from GL.
    enqueue_upload(slot, [&](cl::Event* event) {
      rig_.queue(slot).enqueueWriteBuffer(own.frame, rig_.back_to_back ? CL_TRUE : CL_FALSE, 0,
                                          rig_.bytes(), own.pages.pinned.data(), nullptr, event);
    });
    enqueue_kernel(slot, own.frame);
    enqueue_answer(slot);
  }

  void fetch(int slot) {
    Slot& own = slots_[slot];
    if (!own.output) return;
    enqueue_download(slot, own.output->pinned.data());
    rig_.queue(slot).finish();
    rig_.trace->host(Stage::kGlUpload, [&] {
      returned(slot).write_from(rig_.rows, own.output->pbo.mapped.buffer, own.output->pbo.offset);
      own.copied.place();
      if (rig_.trace->on()) glFinish();
    });
  }

  struct Slot {
    SharedPages pages;
    cl::Buffer frame;
    std::optional<SharedPages> output;
    GlFence rendered, copied;
    std::future<void> sent, fetched;
  };
  std::vector<Slot> slots_;
  std::vector<GlObject> framebuffers_;  // the second context's
  GlThread thread_;
};

}  // namespace

StrategyInfo then_background_pbo() {
  return {
      .name = "then-background-pbo",
      .route = Route::kHost,
      .limit = {Limit::kPinnedDownload, Limit::kPinnedUpload, Limit::kFloor},
      .make = make<BackgroundPbo>,
      .summary = "a second thread reads the frame back and feeds OpenCL while the first renders",
      .look = {"#117733", Marker::kStar},
      .can = kEverything};
}

}  // namespace glclbench
