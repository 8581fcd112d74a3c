// old-shared-image: the texture itself is the kernel's image.
#include "strategies/support/sharing_strategy.hpp"

namespace glclbench {
namespace {

class OldSharedImage final : public SharingStrategy {
 public:
  explicit OldSharedImage(const Rig& rig) : SharingStrategy(rig) {
    require_image_size(*rig.cl, rig.job.size);
    // Wrapping a texture is slow. Do it once, not for each frame.
    for (const Texture& texture : rig.textures) images_.push_back(share_texture(*rig.cl, texture));
    prepare_kernel(Source::kImage, arrival_of(images_.front(), rig.job.format));
  }

  void hand_over(int slot) override {
    acquire(slot, images_[slot]);
    enqueue_kernel(slot, images_[slot]);
    release(slot, images_[slot]);
    enqueue_answer(slot);
  }

 private:
  std::vector<cl::ImageGL> images_;
};

}  // namespace

StrategyInfo old_shared_image() {
  return {"old-shared-image",
          Route::kSharing,
          {"acquire_release", "kernel_image"},
          make<OldSharedImage>};
}

}  // namespace glclbench
