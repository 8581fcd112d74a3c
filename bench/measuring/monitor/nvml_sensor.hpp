// An NVIDIA GPU as NVML, its driver's management library, shows it.
#pragma once

#include <memory>
#include <string>

#include "platform/load.hpp"

namespace glclbench {

// Null if the library is not installed, or does not know a GPU with that UUID.
std::unique_ptr<GpuSensor> open_nvml_sensor(const std::string& uuid);

}  // namespace glclbench
