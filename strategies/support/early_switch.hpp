// On NVIDIA's GPUs a copy engine does a readback into a pixel buffer. Unless GL has more to do, the
// rest of the GPU can switch to OpenCL meanwhile, and an empty kernel makes it do so.
#pragma once

#include "strategies/support/copy_engines.hpp"

namespace glclbench {

class EarlySwitch {
 public:
  explicit EarlySwitch(const Rig& rig)
      : rig_(rig),
        on_(on_nvidia(rig) && !rig.back_to_back && rig.rows.count == rig.job.size.height) {
    if (on_nvidia(rig)) nothing_ = rig.cl->empty_kernel();
    if (on_) side_queue_ = rig.cl->queue(1);
  }

  [[nodiscard]] bool on() const { return on_; }

  void begin() const {
    if (!on_) return;
    side_queue_.enqueueNDRangeKernel(nothing_, cl::NullRange, 1, 1);
    side_queue_.flush();
  }

  // `issue` starts the readback and flushes; `wait` returns when it is over. With the switch, the
  // two are traced on the host's clock: a GL timer query would switch the GPU back to GL.
  void start_readback(const auto& issue) const {
    if (!on_) {
      rig_.trace->gl(Stage::kGlReadback, issue);
      if (rig_.trace->on()) glFlush();
      return;
    }
    // A resolve is no work for a copy engine, and a switch in its midst would have to be undone.
    if (rig_.job.texture == TextureKind::kMsaa) glFinish();
    rig_.trace->host(Stage::kGlReadback, [&] {
      issue();
      begin();
    });
  }
  void await_readback(const auto& wait) const {
    on_ ? rig_.trace->host(Stage::kGlReadback, wait) : wait();
  }

  // A kernel that waits behind an upload starts the switch too, but not if it is profiled.
  void after_upload(int slot) const {
    if (!rig_.trace->on() || nothing_() == nullptr) return;
    rig_.queue(slot).enqueueNDRangeKernel(nothing_, cl::NullRange, 1, 1);
  }

 private:
  const Rig& rig_;
  bool on_;
  cl::Kernel nothing_;
  cl::CommandQueue side_queue_;  // so that the upload does not wait for the switch
};

}  // namespace glclbench
