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

  // Saving takes time that grows with the plan, so a large one is not saved after every case.
  [[nodiscard]] bool due() const { return std::chrono::steady_clock::now() >= next_save_; }

  // Rewrites the files; streams wait for the end. Returns the failures that are news.
  std::vector<std::string> checkpoint(const Results& results);

  struct Written {
    std::vector<std::string> files;
    std::vector<std::string> messages;  // for standard error
    bool complete = true;
  };
  // If nothing was measured, a file that holds earlier measurements is first copied beside itself.
  [[nodiscard]] Written finish(const Results& results) const;

  // The tables, to standard output unless a target goes there. Throws WriteError.
  void print_summary(const Results& results, const std::vector<std::string>& files) const;

 private:
  struct Target {
    std::string path;
    ReportStyle style;
    bool existed = false;  // as a file, before the run
    bool failing = false;
  };

  void add_target(const std::string& path, const std::string& format, BenchmarkRows rows);
  [[nodiscard]] const Target* target_at(const std::string& path) const;

  const RunOptions& options_;
  std::vector<Target> targets_;
  std::chrono::steady_clock::time_point next_save_;
};

}  // namespace glclbench
