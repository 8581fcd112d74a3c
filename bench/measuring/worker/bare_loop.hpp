// An application's frames without any route. They go to textures that were never shared, so
// whatever sharing does to rendering counts against the route.
#pragma once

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
  }

  void render() {
    worker_.issue_load();
    worker_.renderer().render(oracle_.variation(static_cast<int>(issued_ % oracle_.frames())),
                              textures_[issued_ % textures_.size()]);
    ++issued_;
  }

  // Back to back. As in a FrameLoop, each frame is followed by a wait for the oldest in flight.
  void turn() {
    for (std::size_t slot = 0; slot < fences_.size(); ++slot) {
      render();
      if (checksums_ && returned_) checksums_->add(*returned_);
      fences_[slot].place();
      fences_[(slot + 1) % fences_.size()].wait();
      if (checksums_ && checksums_->full()) checksums_->take();
      worker_.heartbeat().beat();
    }
  }

 private:
  WorkerState& worker_;
  const Oracle& oracle_;
  std::vector<Texture> textures_;
  std::optional<Texture> returned_;
  std::optional<Checksums> checksums_;
  std::vector<GlFence> fences_;
  long issued_ = 0;
};

}  // namespace glclbench
