// shared-image: the texture itself is the kernel's image.
#include "strategies/support/sharing_strategy.hpp"

namespace glclbench {
namespace {

class SharedImage final : public SharingStrategy {
 public:
  explicit SharedImage(const Rig& rig)
      : SharingStrategy(rig),
        frames_(share_all(rig.textures, CL_MEM_READ_ONLY)),
        outputs_(share_all(rig.returned, CL_MEM_WRITE_ONLY)) {
    Destination destination{{outputs_.begin(), outputs_.end()}};
    if (rig.job.round_trip)
      destination.arrival = arrival_of(outputs_.front(), rig.job.returned_surface());
    prepare_kernel(Source::kImage, arrival_of(frames_.front(), rig.job.route_surface()),
                   destination);
  }

  void hand_over(int slot) override {
    const std::vector<cl::Memory> objects = both(slot, frames_, outputs_);
    acquire(slot, objects);
    enqueue_kernel(slot, frames_[slot]);
    release(slot, objects);
    enqueue_answer(slot);
  }

 private:
  std::vector<cl::ImageGL> frames_, outputs_;
};

}  // namespace

StrategyInfo shared_image() {
  return {.name = "shared-image",
          .route = Route::kSharing,
          .limit = {Limit::kAcquireRelease, Limit::kKernelImage},
          .make = make<SharedImage>,
          .summary = "the shared texture itself is the kernel's image",
          .look = {"#0072B2", Marker::kCircle},
          .can = kEverything};
}

}  // namespace glclbench
