// readback: GL reads into ordinary memory, and OpenCL copies that to the device.
#include "strategies/support/host_strategy.hpp"
#include "strategies/support/pages.hpp"

namespace glclbench {
namespace {

class Readback final : public HostStrategy {
 public:
  explicit Readback(const Rig& rig) : HostStrategy(rig) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      slots_.push_back({frame_buffer(), HostPages(rig.bytes()),
                        HostPages(rig.job.round_trip ? rig.output_bytes() : 0)});
    }
    prepare_kernel(Source::kBuffer);
  }

  void start(int slot) override {
    rig_.trace->host(Stage::kGlReadback,
                     [&] { texture(slot).read(rig_.rows, slots_[slot].host.data()); });
  }

  void hand_over(int slot) override {
    enqueue_upload(slot, [&](cl::Event* event) {
      rig_.queue(slot).enqueueWriteBuffer(slots_[slot].frame, CL_FALSE, 0, rig_.bytes(),
                                          slots_[slot].host.data(), nullptr, event);
    });
    enqueue_kernel(slot, slots_[slot].frame);
    if (rig_.job.round_trip) enqueue_download(slot, slots_[slot].output.data());
    enqueue_answer(slot);
  }

  void reclaim(int slot) override {
    if (rig_.job.round_trip) return_from(slot, slots_[slot].output.data());
  }

  [[nodiscard]] std::string_view sync() const override { return "blocking-read"; }

 private:
  struct Slot {
    cl::Buffer frame;
    HostPages host, output;
  };
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo then_readback() {
  return {.name = "then-readback",
          .route = Route::kHost,
          .limit = {Limit::kDirectReadback, Limit::kPageableUpload, Limit::kFloor},
          .make = make<Readback>,
          .summary = "GL reads into ordinary memory, and OpenCL copies that to the device",
          .look = {"#CC79A7", Marker::kPlus},
          .can = kEverything};
}

}  // namespace glclbench
