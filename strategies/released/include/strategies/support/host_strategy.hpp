// A shim: see strategies/released/README.md.
#pragma once

#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/copy_engines.hpp"
#include "strategies/support/early_switch.hpp"
#include "strategies/support/pages.hpp"
#include "strategies/support/write_mapping.hpp"

namespace glclbench {

class HostStrategy : public ClStrategy {
 public:
  explicit HostStrategy(const Rig& rig) : ClStrategy(rig), early_switch_(rig_) {}

 protected:
  [[nodiscard]] bool on_gpus() const {
    return !rig_.shaders->device().software && !rig_.cl->info().software;
  }

  [[nodiscard]] bool on_nvidia() const { return glclbench::on_nvidia(rig_); }
  void tune_overlap(const FrameTimer& frame_us) const { glclbench::tune_overlap(rig_, frame_us); }
  void switch_early() const { early_switch_.begin(); }

  template <typename Issue>
  void start_readback(Issue&& issue) {
    early_switch_.start_readback(issue);
    if (early_switch_.on()) rig_.trace->open(Stage::kGlReadback);
  }

  template <typename Enqueue>
  void enqueue_upload(int slot, Enqueue&& enqueue) {
    rig_.trace->close();
    rig_.trace->cl(Stage::kUpload, enqueue);
    early_switch_.after_upload(slot);
  }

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
    frame.map(queue);
  }

  void enqueue_download(int slot, void* host) { consumer().enqueue_download(slot, host); }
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
  EarlySwitch early_switch_;
};

}  // namespace glclbench
