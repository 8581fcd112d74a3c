// A shim: see strategies/released/README.md.
#pragma once

#include "gpu/errors.hpp"
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/imports.hpp"

namespace glclbench {

class ImportingStrategy : public ClStrategy {
 public:
  explicit ImportingStrategy(const Rig& rig) : ClStrategy(rig), imports_(rig_) {}

  void start(int slot) override { imports_.end_gl_work(slot); }

  void hand_over(int slot) override {
    const cl::CommandQueue& queue = rig_.queue(slot);
    const std::vector<cl::Memory> objects = imports_.await_gl({&slot, 1});
    rig_.trace->cl(Stage::kAcquire,
                   [&](cl::Event* event) { imports_.cl().acquire(queue, objects, event); });
    enqueue_kernel(slot, objects.front());
    rig_.trace->cl(Stage::kRelease,
                   [&](cl::Event* event) { imports_.cl().release(queue, objects, event); });
    imports_.end_cl_work({&slot, 1});
    enqueue_answer(slot);
  }

  void reclaim(int slot) override { imports_.await_cl(slot); }
  void tune(const FrameTimer& frame_us) override { imports_.tune(frame_us); }
  [[nodiscard]] std::string_view sync() const override { return imports_.rule(); }

 protected:
  const ImportedTexture& import_texture(int slot, const Surface& surface, cl_mem_flags access) {
    return imports_.texture(slot, surface, access);
  }
  const ImportedBuffer& import_buffer(int slot, std::size_t bytes, cl_mem_flags access) {
    return imports_.buffer(slot, bytes, access);
  }

 private:
  Imports imports_;
};

}  // namespace glclbench
