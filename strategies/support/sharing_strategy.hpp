// The part that the three routes of cl_khr_gl_sharing have in common: taking a GL object for
// OpenCL and giving it back, under the cheapest rule that the driver allows.
#pragma once

#include <vector>

#include "gpu/cl_devices.hpp"
#include "strategies/support/cl_strategy.hpp"

namespace glclbench {

class SharingStrategy : public ClStrategy {
 public:
  explicit SharingStrategy(const Rig& rig)
      : ClStrategy(rig),
        implicit_(has_extension(rig.cl->device(), "cl_khr_gl_event")),
        fences_(rig.depth),
        released_(rig.depth) {}

  // With cl_khr_gl_event, acquire and release order themselves against the current GL context.
  // Without it, GL's work on the object must have completed before the acquire, and the release
  // before GL's next use. A fence shows the first without waiting for later frames, as glFinish
  // would.
  void start(int slot) override {
    if (implicit_) return;
    if (rig_.depth == 1) return glFinish();
    fences_[slot].place();
  }

  void reclaim(int slot) override {
    if (!implicit_) released_[slot].wait();
  }

  [[nodiscard]] std::string_view sync() const override {
    if (implicit_) return "implicit";
    return rig_.depth == 1 ? "finish" : "fence";
  }

 protected:
  void acquire(int slot, const cl::Memory& object) {
    fences_[slot].wait();
    const std::vector<cl::Memory> objects = {object};
    rig_.trace->cl("acquire", [&](cl::Event* event) {
      rig_.queue(slot).enqueueAcquireGLObjects(&objects, nullptr, event);
    });
  }

  // Enqueue this straight after the kernel. Reading the answer first costs two more GPU switches.
  void release(int slot, const cl::Memory& object) {
    const std::vector<cl::Memory> objects = {object};
    const auto enqueue = [&](cl::Event* event) {
      rig_.queue(slot).enqueueReleaseGLObjects(&objects, nullptr, event);
    };
    rig_.trace->cl("release", enqueue, &released_[slot]);
  }

 private:
  bool implicit_;
  std::vector<GlFence> fences_;
  std::vector<cl::Event> released_;
};

}  // namespace glclbench
