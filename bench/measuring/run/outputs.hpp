// Where a run's results go.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "bench/measuring/options/options.hpp"
#include "bench/measuring/run/library_reports.hpp"

namespace glclbench {

class Outputs {
 public:
  // Throws WriteError or BadInput for what can be seen to fail before anything is measured.
  Outputs(const RunOptions& options, std::size_t cases);

  [[nodiscard]] const std::string& result_path() const { return result_path_; }

  // Saving takes time that grows with the plan, so only a small one's new cases are saved at once.
  [[nodiscard]] bool due(bool new_case) const {
    return (new_case && quickly_saved_) || std::chrono::steady_clock::now() >= next_save_;
  }

  // Rewrites the files; streams wait for the end. Returns what is news to the user.
  std::vector<std::string> checkpoint(const Results& results);

  struct Written {
    std::vector<std::string> files;
    std::vector<std::string> messages;  // for standard error
    bool complete = true;
  };
  // If nothing was measured, a file that holds earlier measurements is first copied beside itself.
  // So is another run's unfinished file, here or at the first checkpoint.
  [[nodiscard]] Written finish(const Results& results);

  // The tables, to standard output unless a target goes there. Throws WriteError.
  void print_summary(const Results& results, const std::vector<std::string>& files) const;

 private:
  struct Target {
    std::string path;
    ReportStyle style;
    bool existed = false;  // as a file, before the run
    bool failing = false;
    bool examined = false;  // for an unfinished run, which must be kept
  };

  void add_target(const std::string& path, const std::string& format, BenchmarkRows rows);
  [[nodiscard]] const Target* target_at(const std::string& path) const;
  // Before a target is written. Throws WriteError.
  void keep_unfinished(Target& target, std::vector<std::string>& messages) const;

  const RunOptions& options_;
  std::string result_path_;
  std::vector<Target> targets_;
  std::chrono::steady_clock::time_point next_save_;
  bool quickly_saved_ = true;
};

}  // namespace glclbench
