// The part that the routes through host memory have in common: letting their transfers overlap
// each other and the GPU's switch from GL to OpenCL, in traced frames as in timed ones.
#pragma once

#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/copy_engines.hpp"
#include "strategies/support/pages.hpp"
#include "strategies/support/write_mapping.hpp"

namespace glclbench {

class HostStrategy : public ClStrategy {
 public:
  explicit HostStrategy(const Rig& rig)
      : ClStrategy(rig),
        switch_early_(on_nvidia() && !rig.back_to_back && rig.rows.count == rig.job.size.height) {
    if (on_nvidia()) nothing_ = rig.cl->empty_kernel();
    if (switch_early_) side_queue_ = rig.cl->queue(1);
  }

 protected:
  [[nodiscard]] bool on_gpus() const {
    return !rig_.shaders->device().software && !rig_.cl->info().software;
  }

  // The early switch and the choice of copy engine have been measured to help there, and only
  // there.
  [[nodiscard]] bool on_nvidia() const {
    return rig_.shaders->device().maker == Vendor::kNvidia &&
           rig_.cl->info().maker == Vendor::kNvidia;
  }

  // With frames in flight, one's readback into a pixel buffer can overlap another's upload.
  void tune_overlap(const FrameTimer& frame_us) const {
    if (rig_.depth > 1 && on_nvidia()) choose_copy_engine(frame_us);
  }

  // `issue` starts a readback into a pixel buffer, and flushes. A copy engine does that work, so
  // unless GL has more to do, the rest of the GPU can go over to OpenCL meanwhile.
  template <typename Issue>
  void start_readback(Issue&& issue) {
    if (!switch_early_) {
      rig_.trace->gl(Stage::kGlReadback, issue);
      if (rig_.trace->on()) glFlush();
      return;
    }
    // A resolve is no work for a copy engine, and a switch in its midst would have to be undone.
    if (rig_.job.texture == TextureKind::kMsaa) glFinish();
    // A GL timer would need the GPU back.
    rig_.trace->open(Stage::kGlReadback);
    issue();
    switch_early();
  }

  void switch_early() const {
    if (!switch_early_) return;
    enqueue_nothing(side_queue_);
    side_queue_.flush();
  }

  // Once the pixels are in host memory. `enqueue(cl::Event*)` is the last step before the kernel.
  template <typename Enqueue>
  void enqueue_upload(int slot, Enqueue&& enqueue) {
    rig_.trace->close();
    rig_.trace->cl(Stage::kUpload, enqueue);
    // A waiting kernel starts the switch during the upload, but not if it is profiled.
    if (rig_.trace->on() && on_nvidia()) enqueue_nothing(rig_.queue(slot));
  }

  // All of OpenCL's part, for a frame that GL has written into a mapped buffer. An `output` ends up
  // mapped for reading.
  void enqueue_mapped(int slot, BufferMapping& frame, BufferMapping* output) {
    const cl::CommandQueue& queue = rig_.queue(slot);
    if (output != nullptr) output->unmap(queue, nullptr);
    enqueue_upload(slot, [&](cl::Event* event) { frame.unmap(queue, event); });
    enqueue_kernel(slot, frame.buffer());
    if (output != nullptr) {
      rig_.trace->cl(Stage::kDownload,
                     [&](cl::Event* event) { output->map(queue, CL_MAP_READ, event); });
    }
    enqueue_answer(slot);
    // Maps for the next frame now, while the GPU is OpenCL's anyway.
    frame.map(queue);
  }

  // The way back: OpenCL's half, and GL's from ordinary memory or from a pixel buffer.
  void enqueue_download(int slot, void* host) {
    rig_.trace->cl(Stage::kDownload, [&](cl::Event* event) {
      rig_.queue(slot).enqueueReadBuffer(consumer().output(slot), CL_FALSE, 0, rig_.output_bytes(),
                                         host, nullptr, event);
    });
  }
  void return_from(int slot, const void* host) const {
    rig_.trace->gl(Stage::kGlUpload, [&] { returned(slot).write(rig_.rows, host); });
  }
  void return_from(int slot, const GlObject& pbo, std::size_t offset = 0) const {
    rig_.trace->gl(Stage::kGlUpload, [&] { returned(slot).write_from(rig_.rows, pbo, offset); });
  }
  void return_from(int slot, const PersistentPbo& pbo) const {
    return_from(slot, pbo.mapped.buffer, pbo.offset);
  }

 private:
  void enqueue_nothing(const cl::CommandQueue& queue) const {
    queue.enqueueNDRangeKernel(nothing_, cl::NullRange, 1, 1);
  }

  bool switch_early_;
  cl::Kernel nothing_;
  cl::CommandQueue side_queue_;  // so that the upload does not wait for the switch
};

}  // namespace glclbench
