// Collects the workers' replies, and turns them into records. Pure code.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/measuring/plan/plan.hpp"

namespace glclbench {

// "floor/abs-diff/rgba8/256x256", and the same with the devices, which tells any two limits apart.
std::string limit_name(const LimitRecord& limit);
std::string limit_key(const LimitRecord& limit);

class Collector {
 public:
  // `base` has the context and the devices. The options and the plan must outlive the collector.
  Collector(const RunOptions& options, const Plan& plan, Results base);

  // A case that is not ok in any repetition keeps that status, and has no figures.
  void add_case(std::size_t index, const Reply& reply);
  void add_limit(const LimitRecord& which, double median_us);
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
  const RunOptions& options_;
  const Plan& plan_;
  Results results_;
  std::vector<std::vector<Repetition>> repetitions_;
  std::map<std::string, std::size_t> limits_;
};

}  // namespace glclbench
