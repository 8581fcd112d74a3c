// The cycle of frames for a job, with what is right for each.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/measuring/scene/reference.hpp"

namespace glclbench {

// A prime above the depth, so that a slot never meets the same frame twice running.
int cycle_length(int depth);

// The reference is slow, so it runs once for a frame. This is what later checks need of it.
struct SolvedFrame {
  Variation variation;
  Answer answer;
  std::array<std::uint64_t, 2> digest{};  // of every byte of the output
  std::uint32_t checksum = 0;             // of an output image, as kernels/checksum.comp has it
};

class Oracle {
 public:
  struct Sources {
    Reference reference;             // none for the CPU's
    std::vector<SolvedFrame> known;  // the first frames of the cycle, from an earlier oracle
    std::function<void()> progress;  // called after each frame that had to be solved
  };
  Oracle(const Scene& scene, const Job& job, int frames, Sources sources = {});

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] int frames() const { return static_cast<int>(frames_.size()); }
  [[nodiscard]] const std::vector<SolvedFrame>& solved() const { return frames_; }
  [[nodiscard]] const Variation& variation(int frame) const { return frames_[frame].variation; }
  [[nodiscard]] const Answer& answer(int frame) const { return frames_[frame].answer; }

  // Whether every frame has its own answer; a tiny size may not allow that.
  [[nodiscard]] bool distinct() const;

  // Exact, but for a float format's sum, which may be off by one part in 10^9.
  [[nodiscard]] bool accepts(int frame, const Answer& answer) const;

  // Checks every output value, and describes the first that is wrong.
  [[nodiscard]] std::optional<std::string> first_wrong_value(
      int frame, std::span<const std::byte> output) const;

  // Runs the reference again, and says whether it gave the same.
  [[nodiscard]] bool repeats(int frame) const;
  [[nodiscard]] std::vector<std::byte> expected_output(int frame) const;

  [[nodiscard]] std::string describe(const Answer& answer) const;

 private:
  [[nodiscard]] SolvedFrame solve(const Variation& variation, std::vector<std::byte>& output) const;
  [[nodiscard]] bool same_tile_sum(double expected, double actual) const;

  const Scene& scene_;
  Job job_;
  Reference reference_;
  std::vector<SolvedFrame> frames_;
};

}  // namespace glclbench
