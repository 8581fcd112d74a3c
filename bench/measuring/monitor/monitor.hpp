// Finds out whether something else had the GPU or the CPUs during a request, or the GPU was
// throttled. It looks only between requests, while the worker is idle, so no frame pays for it.
#pragma once

#include <deque>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "bench/results/records/records.hpp"
#include "platform/load.hpp"

namespace glclbench {

// Those under which one request was served.
struct Conditions {
  bool gpu_shared = false, cpus_shared = false, throttled = false;
  std::vector<GpuState> gpus;
};

// Gives a measured case its GPU's state and, if it was disturbed, the cause and the flag. The
// conditions are those of its repetitions, and of the limits from which its bound comes.
void apply_conditions(CaseRecord& record, std::span<const Conditions> of_repetitions,
                      std::span<const Conditions> of_limits);

// Whether other processes took CPUs that the worker was waiting for.
bool cpus_were_shared(const CpuCounters& before, const CpuCounters& after);

// An NVIDIA GPU as NVML, its driver's management library, shows it. Null if the library is not
// installed, or does not know a GPU with that UUID.
std::unique_ptr<GpuSensor> open_nvml_sensor(const std::string& uuid);

// For the workers of one pair of devices, of which one at most lives at a time.
class Monitor {
 public:
  // Call it while no worker lives. On a GPU that is busy, it takes two seconds.
  explicit Monitor(std::vector<std::unique_ptr<GpuSensor>> sensors);

  // The conditions since the last call. `worker` is a process id, or 0 for none.
  Conditions observe(int worker);

 private:
  struct Gpu {
    std::unique_ptr<GpuSensor> sensor;
    // As found while we had no worker: the ids of all clients and of those that compute, and
    // whether the GPU was at work.
    std::set<int> strangers;
    std::multiset<int> computing;
    bool busy = false;

    void survey();
    [[nodiscard]] bool shared(int worker) const;
  };

  std::vector<Gpu> gpus_;
  std::deque<CpuCounters> readings_;
};

}  // namespace glclbench
