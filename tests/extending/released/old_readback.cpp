// old-readback: GL reads into ordinary memory, and OpenCL copies that to the device.
#include "strategies/support/host_strategy.hpp"
#include "strategies/support/pages.hpp"

namespace glclbench {
namespace {

class OldReadback final : public HostStrategy {
 public:
  explicit OldReadback(const Rig& rig) : HostStrategy(rig) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      slots_.push_back({frame_buffer(), HostPages(rig.bytes())});
    }
    prepare_kernel(Source::kBuffer);
  }

  void start(int slot) override {
    rig_.trace->host("gl_readback",
                     [&] { texture(slot).read(rig_.rows, slots_[slot].host.data()); });
  }

  void hand_over(int slot) override {
    enqueue_upload(slot, [&](cl::Event* event) {
      rig_.queue(slot).enqueueWriteBuffer(slots_[slot].frame, CL_FALSE, 0, rig_.bytes(),
                                          slots_[slot].host.data(), nullptr, event);
    });
    enqueue_kernel(slot, slots_[slot].frame);
    enqueue_answer(slot);
  }

  [[nodiscard]] std::string_view sync() const override { return "blocking-read"; }

 private:
  struct Slot {
    cl::Buffer frame;
    HostPages host;
  };
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo old_readback() {
  return {"old-readback",
          Route::kHost,
          {"direct_readback", "pageable_upload", "floor"},
          make<OldReadback>};
}

}  // namespace glclbench
