// The sensor for NVIDIA's GPUs.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <utility>

#include "bench/measuring/monitor/monitor.hpp"
#include "platform/library.hpp"
#include "platform/system.hpp"

namespace glclbench {
namespace {

// The layouts and numbers of NVML's reference manual. Its header comes only with the CUDA toolkit.
struct NvmlProcess {
  unsigned pid;
  std::uint64_t memory;
  unsigned gpu_instance, compute_instance;
};
struct NvmlProcessSample {
  unsigned pid;
  std::uint64_t time_us;
  unsigned shader_percent, memory_percent, encoder_percent, decoder_percent;
};
struct NvmlUtilisation {
  unsigned gpu_percent, memory_percent;
};
constexpr int kGraphicsClock = 0, kMemoryClock = 2, kDieTemperature = 0;
constexpr std::uint64_t kIdleBit = 0x1, kPowerCapBit = 0x4;
constexpr std::array<std::pair<std::uint64_t, const char*>, 3> kNvmlReasons = {
    {{kPowerCapBit, "power"}, {0x20 | 0x40, "thermal"}, {0x8 | 0x80, "hardware"}}};

class NvmlSensor final : public GpuSensor {
 public:
  NvmlSensor(void* library, const std::string& uuid) : library_(library) {
    // Never shut down: the library stays loaded to the end.
    if (call("nvmlInit_v2")) call("nvmlDeviceGetHandleByUUID", ("GPU-" + uuid).c_str(), &gpu_);
  }

  [[nodiscard]] bool found() const { return gpu_ != nullptr; }

  GpuState state() override {
    std::uint64_t bits = 0;
    if (!call("nvmlDeviceGetCurrentClocksEventReasons", gpu_, &bits)) {
      call("nvmlDeviceGetCurrentClocksThrottleReasons", gpu_, &bits);  // its name before driver 535
    }
    GpuState state{reading("nvmlDeviceGetClockInfo", kGraphicsClock),
                   reading("nvmlDeviceGetClockInfo", kMemoryClock),
                   reading("nvmlDeviceGetTemperature", kDieTemperature)};
    // The clock of an idle GPU is low whatever its power cap.
    if ((bits & kIdleBit) != 0) bits &= ~kPowerCapBit;
    for (const auto& [mask, reason] : kNvmlReasons) {
      if ((bits & mask) != 0) state.throttle_reasons.emplace_back(reason);
    }
    return state;
  }

  std::vector<GpuClient> clients() override {
    std::vector<GpuClient> clients;
    for (const bool computes : {true, false}) {
      std::array<NvmlProcess, 256> listed{};
      unsigned count = listed.size();
      const char* function = computes ? "nvmlDeviceGetComputeRunningProcesses_v2"
                                      : "nvmlDeviceGetGraphicsRunningProcesses_v2";
      if (!call(function, gpu_, &count, listed.data())) continue;
      for (unsigned i = 0; i < count; ++i) {
        const int pid = static_cast<int>(listed.at(i).pid);
        const auto same = [&](const GpuClient& client) { return client.pid == pid; };
        // A process may be on both lists, but two compute processes may both be shown as 0.
        if ((pid == 0 && computes) || std::ranges::none_of(clients, same)) {
          clients.push_back({pid, computes && this_system().tells_gpu_compute});
        }
      }
    }
    // The driver's samples come up to a second late.
    const auto since = std::exchange(read_at_, Clock::now()) - std::chrono::seconds(1);
    if (clients.size() > 1) add_shares(clients, since);
    return clients;
  }

  std::optional<double> utilisation() override {
    NvmlUtilisation rates{};
    if (!call("nvmlDeviceGetUtilizationRates", gpu_, &rates)) return std::nullopt;
    return rates.gpu_percent / 100.0;
  }

 private:
  using Clock = std::chrono::system_clock;

  // False if the library lacks the function, or the function fails.
  template <typename... Arguments>
  bool call(const char* name, Arguments... arguments) const {
    const auto function = find_function<int (*)(Arguments...)>(name, library_);
    return function != nullptr && function(arguments...) == 0;
  }

  [[nodiscard]] std::optional<int> reading(const char* name, int which) const {
    unsigned value = 0;
    return call(name, gpu_, which, &value) ? std::optional<int>(value) : std::nullopt;
  }

  void add_shares(std::vector<GpuClient>& clients, Clock::time_point since) const {
    std::array<NvmlProcessSample, 1024> samples{};
    unsigned count = samples.size();
    const std::uint64_t since_us = since.time_since_epoch() / std::chrono::microseconds(1);
    if (!call("nvmlDeviceGetProcessUtilization", gpu_, samples.data(), &count, since_us)) return;
    for (unsigned i = 0; i < count; ++i) {
      const NvmlProcessSample& sample = samples.at(i);
      // Drivers return both: samples from before the time asked for, and shares that cannot be.
      if (sample.time_us < since_us || sample.shader_percent > 100) continue;
      for (GpuClient& client : clients) {
        if (client.pid == 0 || client.pid != static_cast<int>(sample.pid)) continue;
        client.share = std::max(client.share, sample.shader_percent / 100.0);
      }
    }
  }

  void* library_;
  void* gpu_ = nullptr;
  Clock::time_point read_at_ = Clock::now();
};

}  // namespace

std::unique_ptr<GpuSensor> open_nvml_sensor(const std::string& uuid) {
  void* library = uuid.empty() ? nullptr : load_library(OptionalLibrary::kNvml);
  if (library == nullptr) return nullptr;
  auto sensor = std::make_unique<NvmlSensor>(library, uuid);
  return sensor->found() ? std::move(sensor) : nullptr;
}

}  // namespace glclbench
