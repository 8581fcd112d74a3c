// The cases of a run, from the options and the devices. Pure code.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/measuring/options/options.hpp"
#include "bench/measuring/protocol/messages.hpp"

namespace glclbench {

// The devices of one worker process.
struct DevicePair {
  int pair = 0;
  int gl = 0;
  std::string context;
  std::string api = "gl";
  std::vector<int> cl;  // none, one, or the devices of a split
  WorkerDrivers drivers;
  bool software = false, cross_device = false;
  bool runs_baseline = false;          // the strategies without OpenCL run here
  std::optional<std::string> refusal;  // why the context cannot be had
  std::string why_no_cl;               // where `cl` is empty
  GlDevice gl_device;

  [[nodiscard]] bool split() const { return cl.size() > 1; }
  [[nodiscard]] bool on_board() const { return board_gpu(gl_device.name) != nullptr; }
};

struct PlannedCase {
  std::size_t device_pair = 0;
  Task task;
  CaseRecord record;
};

struct Plan {
  std::vector<DevicePair> device_pairs;
  std::vector<PlannedCase> cases;  // those with the same frames and answers stand together
  int repetitions = 1;
  Sampling sampling;
};

std::vector<std::string> strategies_of(const RunOptions& options);

// `base` has what the user's files settle: `input` with its size and format, and `kernel`. Throws
// BadInput for a plan that is too large.
Plan make_plan(const RunOptions& options, const Case& base, std::vector<DevicePair> device_pairs);

// A sentence for each option of an axis that no case of the plan has, and for the sizes that a
// preset leaves out on a board.
std::vector<std::string> idle_options(const RunOptions& options, const Plan& plan);

}  // namespace glclbench
