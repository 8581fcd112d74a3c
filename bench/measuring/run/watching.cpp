// The monitor for a pair of devices.
#include <set>

#include "bench/measuring/run/steps.hpp"
#include "platform/environment.hpp"

namespace glclbench {

bool monitoring() { return variable("GLCLBENCH_NO_MONITOR").empty(); }

Monitor monitor_for(const DevicePair& device_pair) {
  std::vector<std::unique_ptr<GpuSensor>> sensors;
  std::set<std::string> watched = {""};
  const auto watch = [&](const auto& device) {
    // Starting NVML for another maker's GPU would wake a laptop's sleeping NVIDIA one.
    const bool nvidia = device.maker == Vendor::kNvidia;
    if (!watched.insert(nvidia ? device.uuid : device.pci_address).second) return;
    auto sensor = nvidia ? open_nvml_sensor(device.uuid) : open_system_sensor(device.pci_address);
    if (sensor) sensors.push_back(std::move(sensor));
  };
  watch(device_pair.gl_device);
  for (const ClDevice& device : device_pair.drivers.cl) watch(device);
  return Monitor(std::move(sensors));
}

}  // namespace glclbench
