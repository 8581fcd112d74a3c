// Asks the system's sensors who else had the GPU or the CPUs during a request, and what state the
// GPU was in. It looks only between requests, while the worker is idle, so no frame pays for it.
#pragma once

#include <deque>
#include <memory>
#include <set>
#include <vector>

#include "platform/load.hpp"

namespace glclbench {

// Those under which one request was served.
struct Conditions {
  bool gpu_shared = false;   // a suspicion, which an ordinary desktop also raises
  bool gpu_full = false;     // others kept the GPU at work nearly all the time while we did nothing
  bool cpus_shared = false;  // see cpus_were_shared()
  std::vector<GpuState> gpus;
};

// Whether other processes took CPUs that the worker was waiting for.
bool cpus_were_shared(const CpuCounters& before, const CpuCounters& after);

// An NVIDIA GPU as NVML, its driver's management library, shows it. Null if the library is not
// installed, or does not know a GPU with that UUID.
std::unique_ptr<GpuSensor> open_nvml_sensor(const std::string& uuid);

// For the workers of one pair of devices, of which one at most lives at a time.
class Monitor {
 public:
  explicit Monitor(std::vector<std::unique_ptr<GpuSensor>> sensors);

  // Call it before each worker starts. On a GPU that is busy, it takes two seconds.
  void survey();

  // The conditions since the last call. `worker` is a process id, or 0 for none.
  Conditions observe(int worker);

 private:
  struct Gpu {
    std::unique_ptr<GpuSensor> sensor;
    // As found while we had no worker: the ids of all clients and of those that compute, and
    // the share of time for which the GPU was at work, or 0 if that was too little to count.
    std::set<int> strangers;
    std::multiset<int> computing;
    std::optional<double> busy;

    void survey();
    void observe(int worker, Conditions& conditions) const;
  };

  std::vector<Gpu> gpus_;
  std::deque<CpuCounters> readings_;
};

}  // namespace glclbench
