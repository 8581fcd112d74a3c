// The cycle of frames for a job, with their right answers from the CPU reference.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/measuring/scene/scene.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {

// A prime above the depth, so that a slot never meets the same frame twice running.
int cycle_length(int depth);

class Oracle {
 public:
  // `progress` is called after each frame that has been solved.
  Oracle(
      const Scene& scene, const Job& job, int frames,
      const std::function<void()>& progress = [] {});

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] int frames() const { return static_cast<int>(frames_.size()); }
  [[nodiscard]] const Variation& variation(int frame) const { return frames_[frame].variation; }
  [[nodiscard]] const Answer& answer(int frame) const { return frames_[frame].answer; }

  // Whether every frame has its own answer; a tiny size or a high threshold may not allow that.
  [[nodiscard]] bool distinct() const { return distinct_; }

  // Exact, but for a float format's sum, which may be off by one part in 10^9.
  [[nodiscard]] bool accepts(int frame, const Answer& answer) const;

  // Compares every output value, and describes the first that is wrong.
  [[nodiscard]] std::optional<std::string> first_wrong_value(
      int frame, std::span<const std::byte> output) const;

  [[nodiscard]] std::string describe(const Answer& answer) const;

 private:
  struct Frame {
    Variation variation;
    Answer answer;
  };
  [[nodiscard]] Frame solve(const Variation& variation) const;

  const Scene& scene_;
  Job job_;
  std::vector<Frame> frames_;
  bool distinct_ = true;
};

}  // namespace glclbench
