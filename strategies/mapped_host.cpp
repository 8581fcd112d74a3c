// mapped-host: GL reads straight into the mapping of a buffer that OpenCL allocated on the host.
#include "strategies/support/host_strategy.hpp"
#include "strategies/support/write_mapping.hpp"

namespace glclbench {
namespace {

class MappedHost final : public HostStrategy {
 public:
  explicit MappedHost(const Rig& rig) : HostStrategy(rig) {
    for (int slot = 0; slot < rig.depth; ++slot) {
      frames_.emplace_back(
          rig.queue(slot),
          rig.cl->buffer(CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR, rig.buffer_bytes()),
          rig.bytes());
    }
    prepare_kernel(Source::kBuffer);
  }

  void start(int slot) override {
    rig_.trace->host("gl_readback", [&] { texture(slot).read(rig_.rows, frames_[slot].data()); });
  }

  void hand_over(int slot) override {
    WriteMapping& frame = frames_[slot];
    enqueue_upload(slot, [&](cl::Event* event) { frame.unmap(rig_.queue(slot), event); });
    enqueue_kernel(slot, frame.buffer());
    enqueue_answer(slot);
    // Maps for the next frame now, while the GPU is OpenCL's anyway.
    frame.map(rig_.queue(slot));
  }

  void reclaim(int slot) override { frames_[slot].wait(); }

  [[nodiscard]] std::string_view sync() const override { return "blocking-read"; }

 private:
  std::vector<WriteMapping> frames_;
};

}  // namespace

StrategyInfo mapped_host() {
  return {.name = "mapped-host",
          .route = Route::kHost,
          .limit = {Limit::kDirectReadback, Limit::kPinnedUpload, Limit::kFloor},
          .make = make<MappedHost>,
          .summary = "GL reads into the mapping of a buffer that OpenCL allocated",
          .look = {"#999933", Marker::kTriangleDown}};
}

}  // namespace glclbench
