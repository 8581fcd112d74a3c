// The base of the routes whose memory Vulkan allocates, and both APIs import. They need no shared
// context, so they work under EGL too, and the driver has nothing to track.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "gpu/errors.hpp"
#include "gpu/imports.hpp"
#include "strategies/support/cl_strategy.hpp"

namespace glclbench {

class ImportingStrategy : public ClStrategy {
 public:
  explicit ImportingStrategy(const Rig& rig)
      : ClStrategy(rig), importer_(*rig.cl), vulkan_(allocator(rig)), slots_(rig.depth) {
    // Semaphores keep the host out of the hand-over. That can pay only with several frames in
    // flight.
    has_semaphores_ = rig.depth > 1 && make_semaphores();
  }

  void start(int slot) override {
    if (semaphores_) return slots_[slot].to_cl->signal_from_gl(slots_[slot].in_gl);
    if (rig_.depth == 1) return glFinish();
    slots_[slot].written.place();
  }

  void hand_over(int slot) override {
    Slot& own = slots_[slot];
    const cl::CommandQueue& queue = rig_.queue(slot);
    if (semaphores_) own.to_cl->wait_in_cl(queue);
    own.written.wait();
    rig_.trace->cl(Stage::kAcquire,
                   [&](cl::Event* event) { importer_.acquire(queue, own.in_cl, event); });
    enqueue_kernel(slot, own.in_cl.front());
    rig_.trace->cl(Stage::kRelease,
                   [&](cl::Event* event) { importer_.release(queue, own.in_cl, event); });
    if (semaphores_) own.to_gl->signal_from_cl(queue);
    // The queue is in order, so the answer's arrival shows that the release is complete too.
    enqueue_answer(slot);
  }

  void reclaim(int slot) override {
    if (semaphores_) slots_[slot].to_gl->wait_in_gl(slots_[slot].in_gl);
  }

  // A queue that waits on a semaphore may take the GPU from a busy GL context before it has work.
  void tune(const FrameTimer& frame_us) override {
    if (!has_semaphores_) return;
    const double without_us = frame_us();
    semaphores_ = true;
    semaphores_ = frame_us() < without_us;
  }

  [[nodiscard]] std::string_view tuned() const override { return has_semaphores_ ? sync() : ""; }

  [[nodiscard]] std::string_view sync() const override {
    if (semaphores_) return "semaphore";
    return rig_.depth == 1 ? "finish" : "fence";
  }

 protected:
  // Each call adds an object to those that the slot hands over together. The first is the frame.
  const ImportedTexture& import_texture(int slot, const Surface& surface, cl_mem_flags access) {
    const ImportedTexture& made = textures_.emplace_back(vulkan_, importer_, surface, access);
    slots_[slot].in_gl.textures.push_back(made.texture.id());
    slots_[slot].in_cl.push_back(made.image);
    return made;
  }

  const ImportedBuffer& import_buffer(int slot, std::size_t bytes, cl_mem_flags access) {
    const ImportedBuffer& made = buffers_.emplace_back(vulkan_, importer_, bytes, access);
    slots_[slot].in_gl.buffers.push_back(made.gl.id());
    slots_[slot].in_cl.push_back(made.cl);
    return made;
  }

 private:
  // Memory can be imported only by the device that it lies on. Vulkan comes with GL's driver, and
  // has its UUID.
  static const VulkanDevice& allocator(const Rig& rig) {
    const GlDevice& gl = rig.shaders->device();
    if (!same_hardware(gl, rig.cl->info())) {
      throw Unsupported("GL and OpenCL are not on the same device; choose one GPU for both");
    }
    if (gl.uuid.empty())
      throw Unsupported("GL cannot import memory: it lacks GL_EXT_memory_object");
    return rig.cl->vulkan(gl.uuid);
  }

  bool make_semaphores() try {
    for (Slot& slot : slots_) {
      slot.to_cl.emplace(vulkan_, *rig_.cl);
      slot.to_gl.emplace(vulkan_, *rig_.cl);
    }
    return true;
  } catch (const Unsupported&) {
    return false;
  }

  struct Slot {
    GuardedObjects in_gl;
    std::vector<cl::Memory> in_cl;
    GlFence written;
    std::optional<SharedSemaphore> to_cl, to_gl;
  };
  ClImporter importer_;
  const VulkanDevice& vulkan_;
  std::deque<ImportedTexture> textures_;
  std::deque<ImportedBuffer> buffers_;
  std::vector<Slot> slots_;
  bool has_semaphores_ = false, semaphores_ = false;
};

}  // namespace glclbench
