// Collects the workers' replies, and turns them into records. Pure code.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "bench/measuring/plan/plan.hpp"

namespace glclbench {

class Collector {
 public:
  // `base` has the context and the devices. The options and the plan must outlive the collector.
  Collector(const RunOptions& options, const Plan& plan, Results base);

  // A case that is not ok in any repetition keeps that status, and has no figures.
  void add_case(std::size_t index, const Reply& reply);
  void add_limit(const DevicePair& device_pair, const Task& task, const std::string& kind,
                 double median_us);
  void warn(const std::string& warning);

  [[nodiscard]] const CaseRecord& record(std::size_t index) const { return results_.cases[index]; }
  // Whether a further repetition is worth running.
  [[nodiscard]] bool open(std::size_t index) const {
    return record(index).status == Status::kOk || record(index).status == Status::kInterrupted;
  }
  // The division that `--split auto` found, so that later repetitions measure the same thing.
  [[nodiscard]] std::vector<double> found_weights(std::size_t index) const;

  ContextRecord& context() { return results_.context; }

  // With the limits applied to the cases, and the fits.
  const Results& results();

 private:
  using LimitKey =
      std::tuple<int, std::string, int, std::string, std::string, std::string, int, int>;
  static LimitKey limit_key(const DevicePair& device_pair, const Task& task,
                            const std::string& kind);
  void apply_limits(std::size_t index);

  const RunOptions& options_;
  const Plan& plan_;
  Results results_;
  std::vector<std::vector<Repetition>> repetitions_;
  std::map<LimitKey, std::size_t> limits_;
};

// Whether a kind of limit involves GL alone, and whether it depends on the workload.
bool is_gl_limit(const std::string& kind);
bool is_workload_limit(const std::string& kind);

}  // namespace glclbench
