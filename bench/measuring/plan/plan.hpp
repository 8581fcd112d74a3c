// The cases of a run, from the options and the devices. Pure code.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/measuring/options/options.hpp"
#include "bench/measuring/protocol/messages.hpp"

namespace glclbench {

// The devices of one worker process.
struct Station {
  int pair = 0;
  int gl = 0;
  std::string context;
  std::vector<int> cl;  // none, one, or the devices of a split
  Venue venue;
  bool software = false, cross_device = false;
  bool runs_baseline = false;          // the strategies without OpenCL run here
  std::optional<std::string> refusal;  // why the context cannot be had

  [[nodiscard]] bool split() const { return cl.size() > 1; }
};

struct PlannedCase {
  std::size_t station = 0;
  Task task;
  CaseRecord record;
};

struct Plan {
  std::vector<Station> stations;
  std::vector<PlannedCase> cases;  // those with the same frames and answers stand together
  int repetitions = 1;
  Sampling sampling;
};

struct InputSummary {
  Size size;
  std::string format;
  std::string identity;
};

std::vector<std::string> strategies_of(const RunOptions& options);

// Throws BadInput for a plan that is too large.
Plan make_plan(const RunOptions& options, const std::optional<InputSummary>& input,
               std::vector<Station> stations);

enum class ImagePaths { kBaseNames, kAsTyped };

// The command line that runs this case alone.
std::string repeat_command(const RunOptions& options, const Station& station,
                           const PlannedCase& planned, ImagePaths paths = ImagePaths::kBaseNames);

}  // namespace glclbench
