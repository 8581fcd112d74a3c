// mapped-host: GL reads straight into the mapping of a buffer that OpenCL allocated on the host.
#include "strategies/support/buffer_mapping.hpp"
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/early_switch.hpp"

namespace glclbench {
namespace {

class MappedHost final : public ClStrategy {
 public:
  explicit MappedHost(const Rig& rig) : ClStrategy(rig), early_switch_(rig_) {
    const auto add = [&](auto& mappings, int slot, cl_mem_flags access, std::size_t bytes,
                         std::size_t mapped) {
      mappings.emplace_back(rig.queue(slot), rig.cl->buffer(access | CL_MEM_ALLOC_HOST_PTR, bytes),
                            mapped);
    };
    Destination destination;
    for (int slot = 0; slot < rig.depth; ++slot) {
      add(frames_, slot, rig.frame_access(), rig.buffer_bytes(), rig.bytes());
      if (uploads_image(rig.job)) images_.emplace_back(rig);
      if (!rig.job.round_trip) continue;
      add(outputs_, slot, rig.output_access(), rig.output_bytes(), rig.output_bytes());
      if (maps_output_) destination.objects.push_back(outputs_.back().buffer());
    }
    prepare_kernel_for_uploads(std::move(destination));
    rig.note("sync", "blocking-read");
  }

  void start(int slot) override {
    rig_.trace->host(Stage::kGlReadback,
                     [&] { texture(slot).read(rig_.rows, frames_[slot].data()); });
  }

  void hand_over_together(Batch batch) override {
    const cl::CommandQueue& queue = rig_.queue(batch.front());
    for (const int slot : batch) {
      BufferMapping& frame = frames_[slot];
      if (maps_output_) outputs_[slot].unmap(queue, nullptr);
      rig_.trace->cl(Stage::kUpload, [&](cl::Event* event) {
        if (!images_.empty())
          return images_[slot].enqueue_write(queue, CL_FALSE, rig_.rows, frame.data(), event);
        queue.enqueueUnmapMemObject(frame.buffer(), frame.give_up(), nullptr, event);
      });
      early_switch_.after_upload(slot);
    }
    for (const int slot : batch)
      enqueue_kernel(slot, images_.empty() ? frames_[slot].buffer() : images_[slot].object());
    for (const int slot : batch) {
      if (maps_output_) {
        rig_.trace->cl(Stage::kDownload,
                       [&](cl::Event* event) { outputs_[slot].map(queue, CL_MAP_READ, event); });
      } else if (rig_.job.round_trip) {
        consumer().enqueue_download(slot, outputs_[slot].data());
      }
      enqueue_answer(slot);
      // Maps for the next frame now, while the GPU is OpenCL's anyway.
      if (images_.empty()) frames_[slot].map(queue, CL_MAP_WRITE_INVALIDATE_REGION);
    }
  }

  void reclaim(int slot) override {
    frames_[slot].wait();
    if (!rig_.job.round_trip) return;
    rig_.trace->gl(Stage::kGlUpload,
                   [&] { returned(slot).write(rig_.rows, outputs_[slot].data()); });
  }

 private:
  EarlySwitch early_switch_;
  std::vector<BufferMapping> frames_, outputs_;
  // For a user's kernel that takes images, a buffer stays mapped, and is the pinned end of a copy.
  std::vector<UploadTarget> images_;
  bool maps_output_ = rig_.job.round_trip && !downloads_image(rig_.job);
};

}  // namespace

StrategyInfo mapped_host() {
  return {.name = "mapped-host",
          .route = Route::kHost,
          .limit = {Limit::kDirectReadback, Limit::kPinnedUpload, Limit::kFloor},
          .make = make<MappedHost>,
          .summary = "GL reads into the mapping of a buffer that OpenCL allocated",
          .look = {"#999933", Marker::kTriangleDown},
          .can = kEverything,
          .thread = ClThread::kSecondIfPaced};
}

}  // namespace glclbench
