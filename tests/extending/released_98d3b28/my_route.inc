// my_route.cpp: GL reads into a vector, and OpenCL copies that to the device.
#include <vector>

#include "strategies/support/cl_strategy.hpp"

namespace glclbench {
namespace {

class MyRoute final : public ClStrategy {
 public:
  explicit MyRoute(const Rig& rig) : ClStrategy(rig), pixels_(rig.bytes()) {
    for (int slot = 0; slot < rig.depth; ++slot) frames_.push_back(frame_buffer());
    prepare_kernel(Source::kBuffer);
  }

  void start(int /*slot*/) override {}

  void hand_over(int slot) override {
    rig_.trace->host(Stage::kGlReadback, [&] { texture(slot).read(rig_.rows, pixels_.data()); });
    rig_.trace->cl(Stage::kUpload, [&](cl::Event* event) {
      rig_.queue(slot).enqueueWriteBuffer(frames_[slot], CL_TRUE, 0, pixels_.size(),
                                          pixels_.data(), nullptr, event);
    });
    enqueue_kernel(slot, frames_[slot]);
    enqueue_answer(slot);
  }

  std::string_view sync() const override { return "blocking-read"; }

 private:
  std::vector<std::byte> pixels_;
  std::vector<cl::Buffer> frames_;
};

}  // namespace

StrategyInfo then_my_route() {
  return {.name = "then-my-route",
          .route = Route::kHost,
          .limit = {Limit::kDirectReadback, Limit::kPageableUpload, Limit::kFloor},
          .make = make<MyRoute>,
          .summary = "two blocking copies through a vector",
          .can = {.every_format = true, .every_texture = true}};
}

}  // namespace glclbench
