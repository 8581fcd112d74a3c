// external-memory: one Vulkan allocation is both the GL texture and the CL image.
#include "strategies/support/importing_strategy.hpp"

namespace glclbench {
namespace {

class ExternalMemory final : public ImportingStrategy {
 public:
  explicit ExternalMemory(const Rig& rig) : ImportingStrategy(rig) {
    const Surface surface = rig.job.route_surface();
    require_image_size(*rig.cl, surface.size);
    Destination destination;
    for (int slot = 0; slot < rig.depth; ++slot) {
      frames_.push_back(&import_texture(slot, surface, CL_MEM_READ_ONLY));
      if (!rig.job.round_trip) continue;
      outputs_.push_back(&import_texture(slot, rig.job.returned_surface(), CL_MEM_WRITE_ONLY));
      destination.objects.push_back(outputs_.back()->image);
    }
    prepare_kernel(Source::kImage, arrival_of(frames_.front()->image, surface), destination);
  }

  [[nodiscard]] const Texture& texture(int slot) const override { return frames_[slot]->texture; }
  [[nodiscard]] const Texture& returned(int slot) const override { return outputs_[slot]->texture; }

  // OpenCL 1.2 has no image format of bit fields, so it imports the memory as plain words.
  [[nodiscard]] std::string_view detour() const override {
    return rig_.job.format.packed() && !rig_.job.format.depth ? "integer-view" : "";
  }

 private:
  std::vector<const ImportedTexture*> frames_, outputs_;
};

}  // namespace

StrategyInfo then_external_memory() {
  return {.name = "then-external-memory",
          .route = Route::kImported,
          .limit = {Limit::kFloor},
          .make = make<ExternalMemory>,
          .summary = "one Vulkan allocation is both the GL texture and the CL image",
          .look = {"#D55E00", Marker::kDiamond},
          .can = kEverything};
}

}  // namespace glclbench
