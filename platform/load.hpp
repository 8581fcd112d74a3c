// What the system tells of the load on its CPUs and GPUs.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace glclbench {

// Running totals in seconds. Only the difference between two readings means anything.
struct CpuCounters {
  double clock_s = 0;
  int cpus = 0;       // those that this process may use, as far as the system reports on them
  double idle_s = 0;  // of those CPUs together
  double own_s = 0;   // used by this process, by the worker, and by their children that have ended
  std::map<int, double> waited_s;  // by each thread of the worker: ready to run, but given no CPU
  bool tells_waiting = true;       // else `waited_s` is empty
};

// `worker` is a process id, or 0 for none. `root` holds the system's files.
CpuCounters read_cpu_counters(int worker, const std::filesystem::path& root = "/");

struct GpuState {
  std::optional<int> clock_mhz, memory_clock_mhz, temperature_c;
  // What holds the clock down: "power", "thermal" or "hardware". Being idle is none of them.
  std::vector<std::string> throttle_reasons;
};

// A process that has the GPU open.
struct GpuClient {
  int pid = 0;            // in a container it may be the host's number, or 0
  bool computes = false;  // known to have a compute context
  double share = 0;       // of the GPU's time since about the last reading; 0 if unknown
};

class GpuSensor {
 public:
  virtual ~GpuSensor() = default;
  virtual GpuState state() = 0;
  virtual std::vector<GpuClient> clients() = 0;
  // The share of time in which any process had work on the GPU, over up to the last second.
  virtual std::optional<double> utilisation() = 0;
};

// Through the kernel's own drivers, such as Intel's and AMD's. Null if they have no such device.
std::unique_ptr<GpuSensor> open_system_sensor(const std::string& pci_address,
                                              const std::filesystem::path& root = "/");

// Whether the process is a display server or a desktop's compositor.
bool draws_the_desktop(int pid, const std::filesystem::path& root = "/");

}  // namespace glclbench
