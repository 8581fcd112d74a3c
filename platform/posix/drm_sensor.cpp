// A GPU as Linux's i915, xe and amdgpu drivers show it: its state in sysfs, and each client's time
// in /proc/PID/fdinfo (the kernel's drm-usage-stats).
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <utility>

#include "platform/load.hpp"
#include "platform/posix/system_files.hpp"

namespace glclbench {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// The engines that a route uses; playing a video takes others. xe counts cycles, not nanoseconds.
constexpr std::array kEngines = {"render", "gfx", "compute", "copy", "dma"};
constexpr std::array kCycleEngines = {"rcs", "ccs", "bcs"};

// Intel's names for the reasons.
constexpr std::array<std::pair<const char*, const char*>, 8> kIntelReasons = {
    {{"pl1", "power"},
     {"pl2", "power"},
     {"pl4", "power"},
     {"vr_tdc", "power"},
     {"thermal", "thermal"},
     {"ratl", "thermal"},
     {"vr_thermalert", "thermal"},
     {"prochot", "hardware"}}};

fs::path entry_starting(const fs::path& folder, std::string_view start) {
  for (const fs::path& entry : entries_of(folder)) {
    if (entry.filename().string().starts_with(start)) return entry;
  }
  return folder / start;
}

// From the first of the files that holds more than 0, which is what a sleeping GPU gives.
std::optional<int> first_reading(std::initializer_list<fs::path> files, std::uint64_t unit = 1) {
  for (const fs::path& file : files) {
    if (const std::uint64_t value = number_in(file).value_or(0)) return value / unit;
  }
  return std::nullopt;
}

// One client's counters.
class Usage {
 public:
  explicit Usage(const fs::path& fdinfo) {
    std::ifstream lines(fdinfo);
    for (std::string key, value; lines >> key && std::getline(lines >> std::ws, value);) {
      fields_[key] = value;
    }
  }

  [[nodiscard]] std::string text(const std::string& key) const {
    const auto found = fields_.find("drm-" + key + ":");
    return found == fields_.end() ? "" : found->second;
  }

  // The share of time for which the client kept its busiest engine.
  [[nodiscard]] double share_since(const Usage& earlier) const {
    const auto growth = [&](const std::string& key) {
      return std::atof(text(key).c_str()) - std::atof(earlier.text(key).c_str());
    };
    const std::chrono::duration<double, std::nano> elapsed = read_at_ - earlier.read_at_;
    double share = 0;
    for (const std::string engine : kEngines) {
      share = std::max(share, growth("engine-" + engine) / (elapsed.count() + 1));
    }
    for (const std::string engine : kCycleEngines) {
      const double total = growth("total-cycles-" + engine);
      if (total > 0) share = std::max(share, growth("cycles-" + engine) / total);
    }
    return share;
  }

 private:
  std::map<std::string, std::string> fields_;
  Clock::time_point read_at_ = Clock::now();
};

class DrmSensor final : public GpuSensor {
 public:
  DrmSensor(fs::path device, fs::path processes)
      : device_(std::move(device)),
        processes_(std::move(processes)),
        i915_(entry_starting(device_ / "drm", "card")),
        xe_(device_ / "tile0/gt0/freq0"),
        hwmon_(entry_starting(device_ / "hwmon", "hwmon")) {}

  GpuState state() override {
    GpuState state{first_reading({i915_ / "gt_act_freq_mhz", xe_ / "act_freq"}),
                   first_reading({hwmon_ / "freq2_input"}, 1'000'000),
                   first_reading({hwmon_ / "temp1_input", hwmon_ / "temp2_input"}, 1000)};
    if (!state.clock_mhz) state.clock_mhz = first_reading({hwmon_ / "freq1_input"}, 1'000'000);
    for (const auto& [name, reason] : kIntelReasons) {
      if (first_reading(
              {(i915_ / "gt/gt0/throttle_reason_") += name, (xe_ / "throttle/reason_") += name})) {
        state.throttle_reasons.emplace_back(reason);
      }
    }
    // AMD's reasons are in a binary table that differs between chips. It throttles at temp_crit.
    for (const std::string sensor : {"temp1", "temp2", "temp3"}) {
      const auto critical = first_reading({hwmon_ / (sensor + "_crit")});
      if (critical && first_reading({hwmon_ / (sensor + "_input")}) >= critical) {
        state.throttle_reasons.emplace_back("thermal");
      }
    }
    return state;
  }

  std::vector<GpuClient> clients() override {
    if (Clock::now() >= next_search_) search();
    std::vector<GpuClient> clients;
    std::map<std::string, Usage> latest;
    for (const auto& [pid, file] : files_) {
      const Usage usage(file);
      // Several descriptors may lead to one client.
      const std::string id = usage.text("client-id");
      if (usage.text("pdev") != device_.filename() || !latest.emplace(id, usage).second) continue;
      const Usage& earlier = older_.try_emplace(id, usage).first->second;
      clients.push_back({pid, false, usage.share_since(earlier)});
    }
    // Shares are over half a second or more, so that one redrawn window does not count.
    if (Clock::now() >= next_turn_) {
      next_turn_ = Clock::now() + std::chrono::milliseconds(500);
      if (!newer_.empty()) older_ = std::move(newer_);
      newer_ = std::move(latest);
    }
    return clients;
  }

  std::optional<double> utilisation() override {
    const auto percent = number_in(device_ / "gpu_busy_percent");
    return percent ? std::optional(static_cast<double>(*percent) / 100) : std::nullopt;
  }

 private:
  // Looks at every descriptor of every process, so it is given a hundredth of the time at most.
  void search() {
    const Clock::time_point start = Clock::now();
    files_.clear();
    for (const fs::path& process : entries_of(processes_)) {
      const int pid = std::atoi(process.filename().c_str());
      if (pid == 0) continue;
      for (const fs::path& link : entries_of(process / "fd")) {
        std::error_code error;
        if (fs::read_symlink(link, error).parent_path() == "/dev/dri") {
          files_.emplace_back(pid, process / "fdinfo" / link.filename());
        }
      }
    }
    // A client that only passed its descriptor on, as logind does, is the older process.
    std::sort(files_.rbegin(), files_.rend());
    next_search_ = start + 100 * (Clock::now() - start);
  }

  fs::path device_, processes_, i915_, xe_, hwmon_;
  std::vector<std::pair<int, fs::path>> files_;
  Clock::time_point next_search_, next_turn_;
  std::map<std::string, Usage> older_, newer_;  // by the client's id
};

}  // namespace

std::unique_ptr<GpuSensor> open_system_sensor(const std::string& pci_address,
                                              const fs::path& root) {
  const fs::path device = root / "sys/bus/pci/devices" / pci_address;
  if (entries_of(device / "drm").empty()) return nullptr;
  return std::make_unique<DrmSensor>(device, root / "proc");
}

}  // namespace glclbench
