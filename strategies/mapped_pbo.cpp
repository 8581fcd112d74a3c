// mapped-pbo and pinned-pbo: a pixel buffer's pages are also the host memory of a CL buffer. Both
// drivers reach them by DMA, and the CPU touches no pixel. The two differ in whose pages they are.
#include "strategies/support/buffer_mapping.hpp"
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/early_switch.hpp"
#include "strategies/support/pages.hpp"

namespace glclbench {
namespace {

class MappedPbo final : public ClStrategy {
 public:
  MappedPbo(const Rig& rig, Pinning pinning)
      : ClStrategy(rig), early_switch_(rig_), written_(rig.depth) {
    const auto wrap = [&](int slot, std::size_t bytes, std::size_t mapped, cl_mem_flags access) {
      PersistentPbo pbo(bytes, pinning);
      const cl::Buffer buffer =
          rig.cl->buffer(access | CL_MEM_USE_HOST_PTR, whole_pages(bytes), pbo.data());
      return Wrapped{std::move(pbo), BufferMapping(rig.queue(slot), buffer, mapped)};
    };
    Destination destination;
    for (int slot = 0; slot < rig.depth; ++slot) {
      frames_.push_back(wrap(slot, rig.buffer_bytes(), rig.bytes(), rig.frame_access()));
      if (uploads_image(rig.job)) images_.emplace_back(rig);
      if (!rig.job.round_trip) continue;
      outputs_.push_back(wrap(slot, rig.output_bytes(), rig.output_bytes(), rig.output_access()));
      if (maps_output_) destination.objects.push_back(outputs_.back().mapping.buffer());
    }
    prepare_kernel_for_uploads(std::move(destination));
    rig.note("sync", "fence");
  }

  void start(int slot) override {
    const PersistentPbo& pbo = frames_[slot].pbo;
    early_switch_.start_readback([&] {
      texture(slot).read_into(rig_.rows, pbo.mapped.buffer, pbo.offset);  // glGetTextureSubImage
      written_[slot].place();                                             // glFenceSync
    });
  }

  // The device may cache a CL_MEM_USE_HOST_PTR buffer. Only a map before GL's write and an unmap
  // after it say that the bytes have changed; without them the kernel sees an old frame.
  void hand_over_together(Batch batch) override {
    const cl::CommandQueue& queue = rig_.queue(batch.front());
    for (const int slot : batch) {
      BufferMapping& frame = frames_[slot].mapping;
      early_switch_.await_readback([&] { written_[slot].wait(); });
      if (maps_output_) outputs_[slot].mapping.unmap(queue, nullptr);
      rig_.trace->cl(Stage::kUpload, [&](cl::Event* event) {
        if (!images_.empty())
          return images_[slot].enqueue_write(queue, CL_FALSE, rig_.rows, frame.data(), event);
        queue.enqueueUnmapMemObject(frame.buffer(), frame.give_up(), nullptr, event);
      });
      early_switch_.after_upload(slot);
    }
    for (const int slot : batch) {
      enqueue_kernel(slot,
                     images_.empty() ? frames_[slot].mapping.buffer() : images_[slot].object());
    }
    for (const int slot : batch) {
      if (maps_output_) {
        rig_.trace->cl(Stage::kDownload, [&](cl::Event* event) {
          outputs_[slot].mapping.map(queue, CL_MAP_READ, event);
        });
      } else if (rig_.job.round_trip) {
        consumer().enqueue_download(slot, outputs_[slot].mapping.data());
      }
      enqueue_answer(slot);
      // Maps for the next frame now, while the GPU is OpenCL's anyway.
      if (images_.empty()) frames_[slot].mapping.map(queue, CL_MAP_WRITE_INVALIDATE_REGION);
    }
  }

  void reclaim(int slot) override {
    frames_[slot].mapping.wait();
    if (!rig_.job.round_trip) return;
    const PersistentPbo& pbo = outputs_[slot].pbo;
    rig_.trace->gl(Stage::kGlUpload,
                   [&] { returned(slot).write_from(rig_.rows, pbo.mapped.buffer, pbo.offset); });
  }

  void tune(const FrameTimer& frame_us) override { tune_overlap(rig_, frame_us); }

 private:
  struct Wrapped {
    PersistentPbo pbo;
    BufferMapping mapping;
  };
  EarlySwitch early_switch_;
  std::vector<Wrapped> frames_, outputs_;
  std::vector<GlFence> written_;
  // For a user's kernel that takes images, a buffer stays mapped, and is the pinned end of a copy.
  std::vector<UploadTarget> images_;
  bool maps_output_ = rig_.job.round_trip && !downloads_image(rig_.job);
};

}  // namespace

std::unique_ptr<Strategy> make_mapped_pbo(const Rig& rig, Pinning pinning) {
  return std::make_unique<MappedPbo>(rig, pinning);
}

StrategyInfo mapped_pbo() {
  return {.name = "mapped-pbo",
          .route = Route::kHost,
          .limit = {Limit::kPinnedDownload, Limit::kPinnedUpload, Limit::kFloor},
          .make = [](const Rig& rig) { return make_mapped_pbo(rig, Pinning::kGlMapping); },
          .summary = "a persistently mapped pixel buffer is also a CL buffer's host memory",
          .look = {"#E69F00", Marker::kCircle},
          .can = kEverything,
          .thread = ClThread::kSecondIfPaced,
          .way_around = 3};
}

// For the drivers that refuse to wrap a mapping of GL's.
StrategyInfo pinned_pbo() {
  StrategyInfo info = mapped_pbo();
  info.name = "pinned-pbo";
  info.make = [](const Rig& rig) { return make_mapped_pbo(rig, Pinning::kOwnPages); };
  info.summary = "ordinary pages are both a pixel buffer and a CL buffer's host memory";
  info.look = {"#8C510A", Marker::kDiamond};
  info.way_around = 4;
  return info;
}

}  // namespace glclbench
