// mapped-host: GL reads straight into the mapping of a buffer that OpenCL allocated on the host.
#include "strategies/support/host_strategy.hpp"
#include "strategies/support/write_mapping.hpp"

namespace glclbench {
namespace {

class MappedHost final : public HostStrategy {
 public:
  explicit MappedHost(const Rig& rig) : HostStrategy(rig) {
    const auto add = [&](auto& mappings, int slot, cl_mem_flags access, std::size_t bytes,
                         std::size_t mapped) {
      mappings.emplace_back(rig.queue(slot), rig.cl->buffer(access | CL_MEM_ALLOC_HOST_PTR, bytes),
                            mapped);
    };
    Destination destination;
    for (int slot = 0; slot < rig.depth; ++slot) {
      add(frames_, slot, CL_MEM_READ_ONLY, rig.buffer_bytes(), rig.bytes());
      if (!rig.job.round_trip) continue;
      add(outputs_, slot, CL_MEM_WRITE_ONLY, rig.output_bytes(), rig.output_bytes());
      destination.objects.push_back(outputs_.back().buffer());
    }
    prepare_kernel(Source::kBuffer, {}, destination);
  }

  void start(int slot) override {
    rig_.trace->host(Stage::kGlReadback,
                     [&] { texture(slot).read(rig_.rows, frames_[slot].data()); });
  }

  void hand_over(int slot) override {
    enqueue_mapped(slot, frames_[slot], rig_.job.round_trip ? &outputs_[slot] : nullptr);
  }

  void reclaim(int slot) override {
    frames_[slot].wait();
    if (rig_.job.round_trip) return_from(slot, outputs_[slot].data());
  }

  [[nodiscard]] std::string_view sync() const override { return "blocking-read"; }

 private:
  std::vector<BufferMapping> frames_, outputs_;
};

}  // namespace

StrategyInfo then_mapped_host() {
  return {.name = "then-mapped-host",
          .route = Route::kHost,
          .limit = {Limit::kDirectReadback, Limit::kPinnedUpload, Limit::kFloor},
          .make = make<MappedHost>,
          .summary = "GL reads into the mapping of a buffer that OpenCL allocated",
          .look = {"#999933", Marker::kTriangleDown},
          .can = kEverything};
}

}  // namespace glclbench
