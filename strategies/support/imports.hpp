// The memory that Vulkan allocates for a route and both APIs import, and the rule that orders GL's
// work on it and OpenCL's. It needs no shared context, so it works under EGL too.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <optional>
#include <vector>

#include "gpu/errors.hpp"
#include "gpu/imports.hpp"
#include "strategies/strategy.hpp"

namespace glclbench {

class Imports {
 public:
  explicit Imports(const Rig& rig)
      : rig_(rig), importer_(*rig.cl), vulkan_(allocator(rig)), slots_(rig.depth) {
    // Semaphores keep the host out of the hand-over. That can pay only with frames in flight.
    has_semaphores_ = !rig.may_finish() && make_semaphores();
    use_semaphores(false);
  }

  [[nodiscard]] const ClImporter& cl() const { return importer_; }
  [[nodiscard]] std::string_view rule() const {
    return semaphores_ ? "semaphore" : rig_.may_finish() ? "finish" : "fence";
  }

  // Each call adds an object to those that the slot hands over together.
  const ImportedTexture& texture(int slot, const Surface& surface, cl_mem_flags access) {
    const ImportedTexture& made = textures_.emplace_back(vulkan_, importer_, surface, access);
    slots_[slot].in_gl.textures.push_back(made.texture.id());
    slots_[slot].in_cl.push_back(made.image);
    return made;
  }
  const ImportedBuffer& buffer(int slot, std::size_t bytes, cl_mem_flags access) {
    const ImportedBuffer& made = buffers_.emplace_back(vulkan_, importer_, bytes, access);
    slots_[slot].in_gl.buffers.push_back(made.gl.id());
    slots_[slot].in_cl.push_back(made.cl);
    return made;
  }

  void end_gl_work(int slot) {
    Slot& own = slots_[slot];
    if (rig_.may_finish()) return glFinish();
    if (semaphores_) own.to_cl->signal_from_gl(own.in_gl);
    if (!semaphores_ || holds_back()) own.written.place();
    own.issued = Clock::now();
  }

  // The host waits, or with semaphores the queue. Returns all the batch's objects.
  std::vector<cl::Memory> await_gl(Batch batch) {
    std::vector<cl::Memory> objects;
    for (const int slot : batch) {
      Slot& own = slots_[slot];
      if (semaphores_) {
        if (holds_back()) own.written.wait_until(own.issued + last_delay_.load() - kLead);
        own.to_cl->wait_in_cl(rig_.queue(slot));
      } else {
        own.written.wait();
      }
      objects.insert(objects.end(), own.in_cl.begin(), own.in_cl.end());
    }
    return objects;
  }

  void answered(int slot) { last_delay_ = Clock::now() - slots_[slot].issued; }

  // Without semaphores these do nothing: the answer is enqueued after the release, on a queue that
  // is in order, so its arrival shows that the release is complete.
  void end_cl_work(Batch batch) {
    for (const int slot : batch) {
      if (semaphores_) slots_[slot].to_gl->signal_from_cl(rig_.queue(slot));
    }
  }
  void await_cl(int slot) {
    if (semaphores_) slots_[slot].to_gl->wait_in_gl(slots_[slot].in_gl);
  }

  // A queue that waits on a semaphore may take the GPU from a busy GL context before it has work.
  void tune(const FrameTimer& frame_us) {
    if (!has_semaphores_) return;
    const double fence_us = frame_us();
    use_semaphores(true);
    use_semaphores(frame_us() < fence_us);
  }

 private:
  using Clock = std::chrono::steady_clock;

  // NVIDIA's GPU leaves a long rendering for a queue that waits on a semaphore with an image, and
  // comes back. So a paced frame is enqueued only this long before its answer is due, to judge by
  // the frame before, or when GL has finished, if that is sooner.
  static constexpr std::chrono::microseconds kLead{800};
  [[nodiscard]] bool holds_back() const { return rig_.paced && !textures_.empty(); }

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

  void use_semaphores(bool use) {
    semaphores_ = use;
    rig_.note("sync", rule());
    if (has_semaphores_) rig_.note("tuned", rule());
  }

  struct Slot {
    GuardedObjects in_gl;
    std::vector<cl::Memory> in_cl;
    GlFence written;
    Clock::time_point issued;
    std::optional<SharedSemaphore> to_cl, to_gl;
  };
  const Rig& rig_;
  ClImporter importer_;
  const VulkanDevice& vulkan_;
  std::deque<ImportedTexture> textures_;
  std::deque<ImportedBuffer> buffers_;
  std::vector<Slot> slots_;
  std::atomic<Clock::duration> last_delay_{};
  bool has_semaphores_ = false, semaphores_ = false;
};

}  // namespace glclbench
