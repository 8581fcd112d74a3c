// The objects that a route shares through cl_khr_gl_sharing, and the cheapest rule that orders GL's
// work on them and OpenCL's.
//
// With cl_khr_gl_event, acquire and release order themselves against the current GL context.
// Without it, GL's work must have completed before the acquire, and the release before GL's next
// use. A paced frame is acquired on another thread, whose context says nothing about the rendering.
#pragma once

#include <functional>
#include <vector>

#include "gpu/cl_devices.hpp"
#include "gpu/cl_images.hpp"
#include "strategies/support/gl_order.hpp"

namespace glclbench {

class GlSharing {
 public:
  explicit GlSharing(const Rig& rig)
      : rig_(rig),
        implicit_(!rig.paced && has_extension(rig.cl->device(), "cl_khr_gl_event")),
        order_(rig),
        slots_(rig.depth) {
    rig.note("sync", rule());
  }

  [[nodiscard]] bool implicit() const { return implicit_; }
  [[nodiscard]] std::string_view rule() const { return implicit_ ? "implicit" : order_.rule(); }

  // One texture for each slot. Wrapping is slow: do it once, not for each frame.
  std::vector<cl::ImageGL> share(std::span<const Texture> textures, cl_mem_flags access) {
    std::vector<cl::ImageGL> images;
    for (const Texture& texture : textures) {
      require_image_size(*rig_.cl, texture.surface().level_size(texture.surface().info().level));
      const SharedTexture& shared = textures_.emplace_back(*rig_.cl, texture, access);
      if (shared.view.id() != 0) rig_.note("detour", "integer-view");
      slots_[images.size() % slots_.size()].objects.push_back(shared.image);
      images.push_back(shared.image);
    }
    return images;
  }
  // The buffer must outlive this.
  cl::BufferGL share(int slot, const GlObject& buffer, cl_mem_flags access) {
    cl::BufferGL shared = share_buffer(*rig_.cl, buffer, access);
    slots_[slot].objects.push_back(shared);
    return shared;
  }

  void end_gl_work(int slot) {
    if (!implicit_ || rig_.trace->on()) order_.end_gl_work(slot);
  }

  // Returns all the batch's objects: an acquire costs a GPU switch, however many it takes.
  std::vector<cl::Memory> await_gl(Batch batch) {
    order_.await_gl(batch);
    std::vector<cl::Memory> objects;
    for (const int slot : batch) {
      objects.insert(objects.end(), slots_[slot].objects.begin(), slots_[slot].objects.end());
    }
    return objects;
  }

  // For the acquire to wait for; none unless tune() has chosen so.
  [[nodiscard]] const std::vector<cl::Event>* gl_events() const { return &order_.events(); }
  void tune(const FrameTimer& frame_us) {
    if (!implicit_) order_.tune(frame_us);
  }

  // `enqueue` is the call that releases the batch. It belongs straight after the kernel: reading
  // the answer first costs two more GPU switches. Only a paced GPU has the idle time for those, and
  // there the answer need not wait for the release's own, unless the output goes back to GL.
  void release(Batch batch, auto enqueue) {
    if (rig_.paced && !rig_.job.round_trip && !rig_.trace->on()) {
      slots_[batch.front()].put_off = std::move(enqueue);
    } else {
      rig_.trace->cl(Stage::kRelease, enqueue, release_event(batch));
    }
  }
  // It waits too, so that the rendering thread need not.
  void release_if_put_off(int slot) {
    if (!slots_[slot].put_off) return;
    std::exchange(slots_[slot].put_off, {})(nullptr);
    rig_.queue(slot).finish();
  }

  // For the event of the batch's release. Slots are reclaimed in order, so the first has it.
  cl::Event* release_event(Batch batch) { return &slots_[batch.front()].released; }
  void await_release(int slot) {
    const cl::Event released = std::exchange(slots_[slot].released, {});
    if (!implicit_ && released() != nullptr) released.wait();
  }

 private:
  struct Slot {
    std::vector<cl::Memory> objects;
    cl::Event released;
    std::function<void(cl::Event*)> put_off;
  };
  const Rig& rig_;
  bool implicit_;
  GlOrder order_;
  std::vector<SharedTexture> textures_;
  std::vector<Slot> slots_;
};

}  // namespace glclbench
