// pbo-write: GL reads into a pixel buffer, and OpenCL copies from that buffer's mapping.
#include "gpu/errors.hpp"
#include "strategies/support/host_strategy.hpp"
#include "strategies/support/pages.hpp"

namespace glclbench {
namespace {

class PboWrite final : public HostStrategy {
 public:
  explicit PboWrite(const Rig& rig) : HostStrategy(rig) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      slots_.push_back({frame_buffer(), streaming_pbo(rig.bytes())});
      if (!rig.job.round_trip) continue;
      slots_.back().output = streaming_pbo(rig.output_bytes(), GL_MAP_WRITE_BIT);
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
    const void* pixels = map(slots_[slot].pbo, rig_.bytes(), GL_MAP_READ_BIT);
    enqueue_upload(slot, [&](cl::Event* event) {
      rig_.queue(slot).enqueueWriteBuffer(slots_[slot].frame, CL_FALSE, 0, rig_.bytes(), pixels,
                                          nullptr, event);
    });
    enqueue_kernel(slot, slots_[slot].frame);
    if (rig_.job.round_trip) download(slot);
    enqueue_answer(slot);
  }

  // The write does not block, so the mapping has to last until the answer shows that it is over.
  void reclaim(int slot) override {
    glUnmapNamedBuffer(slots_[slot].pbo.id());
    if (!rig_.job.round_trip) return;
    glUnmapNamedBuffer(slots_[slot].output.id());
    return_from(slot, slots_[slot].output);
  }

  void tune(const FrameTimer& frame_us) override { tune_overlap(frame_us); }

  [[nodiscard]] std::string_view sync() const override { return "blocking-map"; }

 private:
  void download(int slot) try {
    // GL read this buffer before it began that readback, so there is nothing to wait for.
    enqueue_download(slot, map(slots_[slot].output, rig_.output_bytes(),
                               GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT));
  } catch (const cl::Error& error) {
    // Intel's runtime has to pin the destination, which a GPU buffer's mapping does not allow.
    if (error.err() != CL_OUT_OF_RESOURCES || rig_.cl->info().maker != Vendor::kIntel) throw;
    rig_.cl->finish();
    throw Unsupported(cl_failure(error.what(), error.err()) +
                      ". The driver does not copy into a mapped GL buffer.");
  }

  static void* map(const GlObject& pbo, std::size_t bytes, GLbitfield access) {
    void* data = glMapNamedBufferRange(pbo.id(), 0, bytes, access);
    if (data == nullptr) check_gl("glMapNamedBufferRange");
    return data;
  }

  struct Slot {
    cl::Buffer frame;
    GlObject pbo, output;
  };
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo then_pbo_write() {
  return {.name = "then-pbo-write",
          .route = Route::kHost,
          .limit = {Limit::kPboReadback, Limit::kPageableUpload, Limit::kFloor},
          .make = make<PboWrite>,
          .summary = "GL reads into a pixel buffer, and OpenCL copies from its mapping",
          .look = {"#AA4499", Marker::kSquare},
          .can = kEverything};
}

}  // namespace glclbench
