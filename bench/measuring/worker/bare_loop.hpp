// An application's frames without any route, as throughput mode would run them. They go to textures
// that were never shared, so whatever sharing does to rendering counts against the route.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <vector>

#include "bench/measuring/worker/checksums.hpp"
#include "bench/measuring/worker/worker_state.hpp"

namespace glclbench {

class BareLoop {
 public:
  BareLoop(WorkerState& worker, const Oracle& oracle, int depth)
      : worker_(worker), oracle_(oracle), fences_(depth) {
    const Job& job = oracle.job();
    // As in a FrameLoop, a multisampled texture serves every slot.
    for (int slot = 0; slot < (job.texture == TextureKind::kMsaa ? 1 : depth); ++slot) {
      textures_.emplace_back(job.surface());
    }
    // An application reads what comes back, whichever way it came.
    if (job.round_trip) {
      returned_.emplace(job.returned_surface());
      checksums_.emplace(job, worker.shaders());
    }
    frame_us();
  }

  // The time of one frame, from the completion of a burst's first frame to that of its last.
  double frame_us() {
    const int depth = static_cast<int>(fences_.size());
    std::chrono::steady_clock::time_point first;
    for (int frame = 0; frame < timed_ + depth; ++frame) {
      if (frame <= timed_) issue(frame);
      if (frame + 1 >= depth) fences_[(frame + 1) % depth].wait();
      if (frame + 1 == depth) first = std::chrono::steady_clock::now();
    }
    const double time_us = in_microseconds(std::chrono::steady_clock::now() - first) / timed_;
    if (checksums_) checksums_->take();
    // Short frames wait for the host, which shows only in a burst much longer than the ring.
    constexpr double kBurstUs = 5000;
    timed_ = static_cast<int>(std::clamp(kBurstUs / time_us, 2.0, 200.0));
    return time_us;
  }

 private:
  void issue(int frame) {
    worker_.issue_load();
    worker_.renderer().render(oracle_.variation(frame % oracle_.frames()),
                              textures_[frame % textures_.size()]);
    if (checksums_ && returned_) checksums_->add(*returned_);
    fences_[frame % fences_.size()].place();
    worker_.heartbeat().beat();
  }

  WorkerState& worker_;
  const Oracle& oracle_;
  std::vector<Texture> textures_;
  std::optional<Texture> returned_;
  std::optional<Checksums> checksums_;
  std::vector<GlFence> fences_;
  int timed_ = 1;
};

}  // namespace glclbench
