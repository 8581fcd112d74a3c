// Collects the workers' replies, and turns them into records. Pure code.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "bench/base/lists.hpp"
#include "bench/measuring/monitor/disturbances.hpp"
#include "bench/measuring/plan/plan.hpp"

namespace glclbench {

// "floor/abs-diff/rgba8/256x256", and the same with the devices, which tells any two limits apart.
std::string limit_name(const LimitRecord& limit);
std::string limit_key(const LimitRecord& limit);

class Collector {
 public:
  // `base` has the context and the devices. The plan must outlive the collector.
  Collector(const Plan& plan, Results base);

  // Goes on from an unfinished run of the same plan, before anything is added.
  void resume(const Results& earlier);

  // A case that is not ok in any repetition keeps that status, and has no figures.
  void add_case(std::size_t index, Reply reply, Conditions seen = {});
  // One repetition. `which` is a record without times.
  void add_limit(const LimitRecord& which, const LimitTime& time);
  // Those of some limits of a pair of devices.
  void add_limit_conditions(std::size_t device_pair, Conditions seen) {
    of_limits_[device_pair].push_back(std::move(seen));
  }
  void warn(const std::string& warning);

  [[nodiscard]] const CaseRecord& record(std::size_t index) const { return results_.cases[index]; }
  // Whether a further repetition is worth running.
  [[nodiscard]] bool open(std::size_t index) const {
    return record(index).status == Status::kOk || record(index).status == Status::kInterrupted;
  }
  // The repetitions that the resumed run had of a case, and of a limit.
  [[nodiscard]] int resumed(std::size_t index) const { return resumed_cases_[index]; }
  [[nodiscard]] int resumed(const LimitRecord& which) const;
  // The division that `--split auto` found, so that later repetitions measure the same thing.
  [[nodiscard]] std::vector<double> found_weights(std::size_t index) const;

  // What a disturbance spoilt on a pair of devices: cases, and the cases whose limits it spoilt.
  struct Retakes {
    std::vector<std::size_t> cases, limits_of;
  };
  [[nodiscard]] Retakes retakes(std::size_t device_pair) const;

  ContextRecord& context() { return results_.context; }

  // With the limits, the bounds and the fits, and an alternative to each route that was refused.
  [[nodiscard]] Results results() const;

 private:
  void note_sharing(const CaseRecord& record, const Reply& reply);
  void add_attempt(std::size_t index, const Repetition& repetition, Conditions seen);
  [[nodiscard]] Disturbances disturbances(std::size_t device_pair) const {
    return {attempts_[device_pair], of_limits_[device_pair], plan_.repetitions};
  }
  // The record of an ok case, from the repetitions that it keeps, with its bound.
  [[nodiscard]] CaseRecord measured(std::size_t index, const Disturbances& found) const;

  const Plan& plan_;
  Results results_;
  std::vector<std::vector<Repetition>> repetitions_;  // of each case, with those it does not keep
  std::vector<std::vector<Attempt>> attempts_{plan_.device_pairs.size()};
  std::vector<std::vector<Conditions>> of_limits_{plan_.device_pairs.size()};
  std::set<std::size_t> refused_;             // the cases that a driver or their route refused
  InOrder<std::string, LimitRecord> limits_;  // by limit_key()
  std::vector<int> resumed_cases_ = std::vector<int>(plan_.cases.size());
  std::map<std::string, int> resumed_limits_;  // likewise
};

}  // namespace glclbench
