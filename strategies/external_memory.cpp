// external-memory: one Vulkan allocation is both the GL texture and the CL image. It needs no
// shared context, so it works under EGL too, and the driver has nothing to track.
#include "gpu/errors.hpp"
#include "gpu/imports.hpp"
#include "strategies/support/cl_strategy.hpp"

namespace glclbench {
namespace {

// Memory can be imported only by the device that it lies on.
void require_one_device(const Rig& rig) {
  const std::string& uuid = rig.shaders->device().uuid;
  if (uuid.empty() || uuid != rig.cl->info().uuid) {
    throw Unsupported("the GL and CL devices do not have the same UUID; choose one GPU for both");
  }
}

class ExternalMemory final : public ClStrategy {
 public:
  explicit ExternalMemory(const Rig& rig) : ClStrategy(rig), importer_(*rig.cl) {
    require_image_size(*rig.cl, rig.job.size);
    require_one_device(rig);
    for (int slot = 0; slot < rig.depth; ++slot) {
      Exportable memory = rig.cl->vulkan().image_memory(rig.job.format, rig.job.size);
      GlObject gl_memory = import_into_gl(memory);
      Texture texture(rig.job.format, rig.job.size, gl_memory.id());
      cl::Image2D image = importer_.image(memory, rig.job.format, rig.job.size);
      slots_.push_back(
          {std::move(memory), std::move(gl_memory), std::move(texture), std::move(image)});
    }
    // Semaphores keep the host out of the hand-over. That pays only with several frames in flight.
    semaphores_ = rig.depth > 1 && make_semaphores();
    prepare_kernel(Source::kImage);
  }

  void start(int slot) override {
    if (semaphores_) return slots_[slot].to_cl->signal_from_gl(texture(slot));
    if (rig_.depth == 1) return glFinish();
    slots_[slot].rendered.place();
  }

  void hand_over(int slot) override {
    Slot& own = slots_[slot];
    const cl::CommandQueue& queue = rig_.queue(slot);
    if (semaphores_) own.to_cl->wait_in_cl(queue);
    own.rendered.wait();
    rig_.trace->cl("acquire",
                   [&](cl::Event* event) { importer_.acquire(queue, own.image, event); });
    enqueue_kernel(slot, own.image);
    rig_.trace->cl("release",
                   [&](cl::Event* event) { importer_.release(queue, own.image, event); });
    if (semaphores_) own.to_gl->signal_from_cl(queue);
    // The queue is in order, so the answer's arrival shows that the release is complete too.
    enqueue_answer(slot);
  }

  void reclaim(int slot) override {
    if (semaphores_) slots_[slot].to_gl->wait_in_gl(texture(slot));
  }

  [[nodiscard]] const Texture& texture(int slot) const override { return slots_[slot].texture; }
  [[nodiscard]] std::string_view sync() const override {
    if (semaphores_) return "semaphore";
    return rig_.depth == 1 ? "finish" : "fence";
  }

 private:
  bool make_semaphores() try {
    for (Slot& slot : slots_) {
      slot.to_cl.emplace(rig_.cl->vulkan(), *rig_.cl);
      slot.to_gl.emplace(rig_.cl->vulkan(), *rig_.cl);
    }
    return true;
  } catch (const Unsupported&) {
    return false;
  }

  // Destroyed from the bottom up: the imports go before the memory.
  struct Slot {
    Exportable memory;
    GlObject gl_memory;
    Texture texture;
    cl::Image2D image;
    GlFence rendered;
    std::optional<SharedSemaphore> to_cl, to_gl;
  };
  ClImporter importer_;
  bool semaphores_ = false;
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo external_memory() {
  return {.name = "external-memory",
          .route = Route::kImported,
          .limit = {Limit::kFloor},
          .make = make<ExternalMemory>,
          .summary = "one Vulkan allocation is both the GL texture and the CL image",
          .look = {"#D55E00", Marker::kDiamond}};
}

}  // namespace glclbench
