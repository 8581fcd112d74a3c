// `glclbench devices` and `glclbench doctor`.
#pragma once

#include "bench/measuring/options/options.hpp"

namespace glclbench {

int run_devices(const DevicesOptions& options);
int run_doctor(const DoctorOptions& options);

}  // namespace glclbench
