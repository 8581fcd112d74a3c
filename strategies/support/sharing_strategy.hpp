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
    // A traced acquire must not wait for GL's work, which has stages of its own.
    if (rig_.trace->on()) return glFinish();
    if (implicit_) return;
    if (rig_.depth == 1) return glFinish();
    fences_[slot].place();
  }

  void reclaim(int slot) override {
    if (!implicit_) released_[slot].wait();
  }

  [[nodiscard]] bool waits_for_all_of_gl() const override { return implicit_; }

  [[nodiscard]] std::string_view detour() const override {
    return !shared_.empty() && shared_.front().view.id() != 0 ? "integer-view" : "";
  }

  [[nodiscard]] std::string_view sync() const override {
    if (implicit_) return "implicit";
    return rig_.depth == 1 ? "finish" : "fence";
  }

 protected:
  // Wrapping a texture is slow. Do it once, not for each frame.
  std::vector<cl::ImageGL> share_all(std::span<const Texture> textures, cl_mem_flags access) {
    std::vector<cl::ImageGL> images;
    for (const Texture& texture : textures) {
      require_image_size(*rig_.cl, texture.surface().level_size(texture.surface().info().level));
      images.push_back(shared_.emplace_back(*rig_.cl, texture, access).image);
    }
    return images;
  }

  // The slot's frame and, in a round trip, its output. Each acquire costs a GPU switch, however
  // many objects it takes.
  template <typename Object>
  static std::vector<cl::Memory> both(int slot, const std::vector<Object>& frames,
                                      const std::vector<Object>& outputs) {
    if (outputs.empty()) return {frames[slot]};
    return {frames[slot], outputs[slot]};
  }

  void acquire(int slot, const cl::Memory& object) { acquire(slot, std::vector{object}); }
  void release(int slot, const cl::Memory& object) { release(slot, std::vector{object}); }

  void acquire(int slot, const std::vector<cl::Memory>& objects) {
    fences_[slot].wait();
    rig_.trace->cl(Stage::kAcquire, [&](cl::Event* event) {
      rig_.queue(slot).enqueueAcquireGLObjects(&objects, nullptr, event);
    });
  }

  // Enqueue this straight after the kernel. Reading the answer first costs two more GPU switches.
  void release(int slot, const std::vector<cl::Memory>& objects) {
    const auto enqueue = [&](cl::Event* event) {
      rig_.queue(slot).enqueueReleaseGLObjects(&objects, nullptr, event);
    };
    rig_.trace->cl(Stage::kRelease, enqueue, &released_[slot]);
  }

 private:
  bool implicit_;
  std::vector<SharedTexture> shared_;
  std::vector<GlFence> fences_;
  std::vector<cl::Event> released_;
};

}  // namespace glclbench
