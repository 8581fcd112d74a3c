// pbo-write: GL reads into a pixel buffer, and OpenCL copies from that buffer's mapping.
#include "strategies/support/host_strategy.hpp"
#include "strategies/support/pages.hpp"

namespace glclbench {
namespace {

class PboWrite final : public HostStrategy {
 public:
  explicit PboWrite(const Rig& rig) : HostStrategy(rig) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      slots_.push_back({frame_buffer(), streaming_pbo(rig.bytes())});
    }
    prepare_kernel(Source::kBuffer);
  }

  void start(int slot) override {
    start_readback([&] {
      texture(slot).read_into(rig_.rows, slots_[slot].pbo);
      glFlush();
    });
  }

  void hand_over(int slot) override {
    // Mapping waits for this buffer's readback, and for no later one.
    const void* pixels =
        glMapNamedBufferRange(slots_[slot].pbo.id(), 0, rig_.bytes(), GL_MAP_READ_BIT);
    if (pixels == nullptr) check_gl("glMapNamedBufferRange");
    enqueue_upload(slot, [&](cl::Event* event) {
      rig_.queue(slot).enqueueWriteBuffer(slots_[slot].frame, CL_FALSE, 0, rig_.bytes(), pixels,
                                          nullptr, event);
    });
    enqueue_kernel(slot, slots_[slot].frame);
    enqueue_answer(slot);
  }

  // The write does not block, so the mapping has to last until the answer shows that it is over.
  void reclaim(int slot) override { glUnmapNamedBuffer(slots_[slot].pbo.id()); }

  void tune(const FrameTimer& frame_us) override { tune_overlap(frame_us); }

  [[nodiscard]] std::string_view sync() const override { return "blocking-map"; }

 private:
  struct Slot {
    cl::Buffer frame;
    GlObject pbo;
  };
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo pbo_write() {
  return {.name = "pbo-write",
          .route = Route::kHost,
          .limit = {Limit::kPboReadback, Limit::kPageableUpload, Limit::kFloor},
          .make = make<PboWrite>,
          .summary = "GL reads into a pixel buffer, and OpenCL copies from its mapping",
          .look = {"#AA4499", Marker::kSquare}};
}

}  // namespace glclbench
