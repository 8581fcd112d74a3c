// readback: GL reads into ordinary memory, and OpenCL copies that to the device.
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/early_switch.hpp"
#include "strategies/support/pages.hpp"

namespace glclbench {
namespace {

class Readback final : public ClStrategy {
 public:
  explicit Readback(const Rig& rig) : ClStrategy(rig), early_switch_(rig_) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      slots_.push_back({UploadTarget(rig), HostPages(rig.bytes()),
                        HostPages(rig.job.round_trip ? rig.output_bytes() : 0)});
    }
    prepare_kernel_for_uploads();
    rig.note("sync", "blocking-read");
  }

  void start(int slot) override {
    rig_.trace->host(Stage::kGlReadback,
                     [&] { texture(slot).read(rig_.rows, slots_[slot].host.data()); });
  }

  void hand_over_together(Batch batch) override {
    for (const int slot : batch) {
      rig_.trace->cl(Stage::kUpload, [&](cl::Event* event) {
        slots_[slot].frame.enqueue_write(rig_.queue(slot), CL_FALSE, {0, rig_.rows.count},
                                         slots_[slot].host.data(), event);  // clEnqueueWriteBuffer
      });
      early_switch_.after_upload(slot);
    }
    for (const int slot : batch) enqueue_kernel(slot, slots_[slot].frame.object());
    for (const int slot : batch) {
      if (rig_.job.round_trip) consumer().enqueue_download(slot, slots_[slot].output.data());
      enqueue_answer(slot);
    }
  }

  void reclaim(int slot) override {
    if (!rig_.job.round_trip) return;
    rig_.trace->gl(Stage::kGlUpload,
                   [&] { returned(slot).write(rig_.rows, slots_[slot].output.data()); });
  }

 private:
  struct Slot {
    UploadTarget frame;
    HostPages host, output;
  };
  EarlySwitch early_switch_;
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo readback() {
  return {.name = "readback",
          .route = Route::kHost,
          .limit = {Limit::kDirectReadback, Limit::kPageableUpload, Limit::kFloor},
          .make = make<Readback>,
          .summary = "GL reads into ordinary memory, and OpenCL copies that to the device",
          .look = {"#CC79A7", Marker::kPlus},
          .can = kEverything,
          .thread = ClThread::kSecondIfPaced,
          .way_around = 6};
}

}  // namespace glclbench
