// external-buffer: GL packs the texture into a buffer that Vulkan allocated, and OpenCL imports
// that as a plain pointer. The texture itself is an ordinary one, of any kind and format.
#include "strategies/support/importing_strategy.hpp"
#include "strategies/support/packer.hpp"
#include "strategies/support/unpacker.hpp"

namespace glclbench {
namespace {

class ExternalBuffer final : public ImportingStrategy {
 public:
  explicit ExternalBuffer(const Rig& rig) : ImportingStrategy(rig), packer_(rig), unpacker_(rig_) {
    Destination destination;
    for (int slot = 0; slot < rig.depth; ++slot) {
      packed_.push_back(&import_buffer(slot, rig.buffer_bytes(), CL_MEM_READ_ONLY));
      if (!rig.job.round_trip) continue;
      outputs_.push_back(&import_buffer(slot, rig.output_bytes(), CL_MEM_WRITE_ONLY));
      destination.objects.push_back(outputs_.back()->cl);
    }
    prepare_kernel(Source::kBuffer, {}, destination);
  }

  void start(int slot) override {
    packer_.pack_for_opencl(texture(slot), packed_[slot]->gl);
    ImportingStrategy::start(slot);
  }

  void reclaim(int slot) override {
    ImportingStrategy::reclaim(slot);
    if (rig_.job.round_trip) unpacker_.unpack(outputs_[slot]->gl, returned(slot));
  }

 private:
  Packer packer_;
  Unpacker unpacker_;
  std::vector<const ImportedBuffer*> packed_, outputs_;
};

}  // namespace

StrategyInfo then_external_buffer() {
  return {.name = "then-external-buffer",
          .route = Route::kImported,
          .limit = {Limit::kDeviceCopy, Limit::kSwitch, Limit::kKernelBuffer},
          .make = make<ExternalBuffer>,
          .summary = "a GL shader packs the texture into a Vulkan buffer that OpenCL imports",
          .look = {"#882255", Marker::kSquare},
          .can = kEverything,
          .packs = true};
}

}  // namespace glclbench
