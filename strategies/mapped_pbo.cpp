// mapped-pbo: a persistently mapped pixel buffer is also the host memory of a CL buffer. Both
// drivers reach it by DMA, and the CPU touches no pixel.
#include "strategies/support/host_strategy.hpp"
#include "strategies/support/pages.hpp"
#include "strategies/support/write_mapping.hpp"

namespace glclbench {
namespace {

class MappedPbo final : public HostStrategy {
 public:
  explicit MappedPbo(const Rig& rig) : HostStrategy(rig) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      PersistentPbo pbo(rig.buffer_bytes());
      const cl::Buffer frame =
          rig.cl->buffer(CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, rig.buffer_bytes(), pbo.data());
      slots_.push_back({std::move(pbo), WriteMapping(rig.queue(slot), frame, rig.bytes())});
    }
    prepare_kernel(Source::kBuffer);
  }

  void start(int slot) override {
    Slot& own = slots_[slot];
    start_readback([&] {
      texture(slot).read_into(rig_.rows, own.pbo.mapped.buffer, own.pbo.offset);
      own.written.place();
    });
  }

  // The device may cache a CL_MEM_USE_HOST_PTR buffer. Only a map before GL's write and an unmap
  // after it say that the bytes have changed; without them the kernel sees an old frame.
  void hand_over(int slot) override {
    Slot& own = slots_[slot];
    own.written.wait();
    enqueue_upload(slot, [&](cl::Event* event) { own.frame.unmap(rig_.queue(slot), event); });
    enqueue_kernel(slot, own.frame.buffer());
    enqueue_answer(slot);
    own.frame.map(rig_.queue(slot));
  }

  void reclaim(int slot) override { slots_[slot].frame.wait(); }

  void tune(const FrameTimer& frame_us) override { tune_overlap(frame_us); }

  [[nodiscard]] std::string_view sync() const override { return "fence"; }

 private:
  struct Slot {
    PersistentPbo pbo;
    WriteMapping frame;
    GlFence written;
  };
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo mapped_pbo() {
  return {.name = "mapped-pbo",
          .route = Route::kHost,
          .limit = {Limit::kPinnedDownload, Limit::kPinnedUpload, Limit::kFloor},
          .make = make<MappedPbo>,
          .summary = "a persistently mapped pixel buffer is also a CL buffer's host memory",
          .look = {"#E69F00", Marker::kCircle}};
}

}  // namespace glclbench
