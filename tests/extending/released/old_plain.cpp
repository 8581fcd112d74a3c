// old-plain: the least that a route on ClStrategy can be.
#include <vector>

#include "gpu/errors.hpp"
#include "strategies/support/cl_strategy.hpp"

namespace glclbench {
namespace {

class OldPlain final : public ClStrategy {
 public:
  explicit OldPlain(const Rig& rig) : ClStrategy(rig), pixels_(rig.bytes()) {
    if (rig.job.format.channels == 1) throw Unsupported("one channel is too few; use readback");
    for (int slot = 0; slot < rig.depth; ++slot) frames_.push_back(frame_buffer());
    prepare_kernel(Source::kBuffer);
  }

  void start(int /*slot*/) override {}

  void hand_over(int slot) override {
    rig_.trace->host("gl_readback", [&] { rig_.textures[slot].read(rig_.rows, pixels_.data()); });
    rig_.trace->cl("upload", [&](cl::Event* event) {
      rig_.queue(slot).enqueueWriteBuffer(frames_[slot], CL_TRUE, 0, pixels_.size(), pixels_.data(),
                                          nullptr, event);
    });
    enqueue_kernel(slot, frames_[slot]);
    enqueue_answer(slot);
  }

  [[nodiscard]] std::string_view sync() const override { return "blocking-read"; }

 private:
  std::vector<std::byte> pixels_;
  std::vector<cl::Buffer> frames_;
};

}  // namespace

StrategyInfo old_plain() {
  return {"old-plain", Route::kHost, {"direct_readback", "pageable_upload"}, make<OldPlain>};
}

}  // namespace glclbench
