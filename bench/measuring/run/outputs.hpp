// Where a run's results go.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "bench/measuring/options/options.hpp"
#include "bench/results/records/result_file.hpp"

namespace glclbench {

class Outputs {
 public:
  // Throws WriteError or BadInput for what can be seen to fail before anything is measured.
  Outputs(const RunOptions& options, std::size_t cases);

  // Saving takes time that grows with the plan, so a large one is not saved after every case.
  [[nodiscard]] bool due() const { return std::chrono::steady_clock::now() >= next_save_; }

  // Rewrites the files; streams wait for the end. A failure is left for finish() to report.
  void checkpoint(const Results& results);

  // Says on standard error what could not be written. Returns the files that were.
  struct Written {
    std::vector<std::string> files;
    bool complete = true;
  };
  [[nodiscard]] Written finish(const Results& results) const;

  [[nodiscard]] bool writes(const std::string& path) const;

 private:
  struct Target {
    std::string path;
    BenchmarkRows rows;
  };
  std::vector<Target> targets_;
  std::chrono::steady_clock::time_point next_save_;
};

}  // namespace glclbench
