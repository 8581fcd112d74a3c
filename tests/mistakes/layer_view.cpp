// A mistake as a strategy, for GLCLBENCH_EXTRA_STRATEGIES: it shares a 2D view of an array's layer.
// NVIDIA's driver accepts that and delivers layer 0, so `--texture array` must be a mismatch there.
#include "gpu/cl_images.hpp"
#include "strategies/support/cl_strategy.hpp"

namespace glclbench {
namespace {

class LayerView final : public ClStrategy {
 public:
  explicit LayerView(const Rig& rig) : ClStrategy(rig) {
    for (const Texture& texture : rig.textures) {
      const GlObject& view = views_.emplace_back(GlObject::create(glGenTextures, glDeleteTextures));
      glTextureView(view.id(), GL_TEXTURE_2D, texture.id(), gl_format(rig.job.format).internal, 0,
                    1, texture.surface().info().layer, 1);
      glTextureParameteri(view.id(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      glFinish();
      images_.emplace_back(rig.cl->context(), CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, view.id());
    }
    prepare_kernel(Source::kImage, arrival_of(images_.front(), rig.job.format));
  }

  void start(int /*slot*/) override { glFinish(); }

  void hand_over(int slot) override {
    const std::vector<cl::Memory> objects = {images_[slot]};
    rig_.queue(slot).enqueueAcquireGLObjects(&objects);
    enqueue_kernel(slot, images_[slot]);
    rig_.queue(slot).enqueueReleaseGLObjects(&objects);
    enqueue_answer(slot);
  }

 private:
  std::vector<GlObject> views_;
  std::vector<cl::ImageGL> images_;
};

}  // namespace

StrategyInfo layer_view() {
  return {.name = "layer-view",
          .route = Route::kSharing,
          .limit = {Limit::kAcquireRelease, Limit::kKernelImage},
          .make = make<LayerView>,
          .can = {.every_texture = true}};
}

}  // namespace glclbench
