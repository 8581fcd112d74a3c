// A shim: see strategies/released/README.md.
#pragma once

#include "gpu/cl_devices.hpp"
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/gl_sharing.hpp"

namespace glclbench {

class SharingStrategy : public ClStrategy {
 public:
  explicit SharingStrategy(const Rig& rig) : ClStrategy(rig), sharing_(rig_) {}

  void start(int slot) override { sharing_.end_gl_work(slot); }
  void reclaim(int slot) override { sharing_.await_release(slot); }
  [[nodiscard]] bool waits_for_all_of_gl() const override { return sharing_.implicit(); }
  [[nodiscard]] std::string_view sync() const override { return sharing_.rule(); }

 protected:
  std::vector<cl::ImageGL> share_all(std::span<const Texture> textures, cl_mem_flags access) {
    return sharing_.share(textures, access);
  }

  template <typename Object>
  static std::vector<cl::Memory> both(int slot, const std::vector<Object>& frames,
                                      const std::vector<Object>& outputs) {
    if (outputs.empty()) return {frames[slot]};
    return {frames[slot], outputs[slot]};
  }

  void acquire(int slot, const cl::Memory& object) { acquire(slot, std::vector{object}); }
  void release(int slot, const cl::Memory& object) { release(slot, std::vector{object}); }

  void acquire(int slot, const std::vector<cl::Memory>& objects) {
    sharing_.await_gl({&slot, 1});
    rig_.trace->cl(Stage::kAcquire, [&](cl::Event* event) {
      rig_.queue(slot).enqueueAcquireGLObjects(&objects, nullptr, event);
    });
  }

  void release(int slot, const std::vector<cl::Memory>& objects) {
    const auto enqueue = [&](cl::Event* event) {
      rig_.queue(slot).enqueueReleaseGLObjects(&objects, nullptr, event);
    };
    rig_.trace->cl(Stage::kRelease, enqueue, sharing_.release_event({&slot, 1}));
  }

 private:
  GlSharing sharing_;
};

}  // namespace glclbench
