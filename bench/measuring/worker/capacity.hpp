// Whether a case fits the machine, decided before its memory is taken.
#pragma once

#include "bench/measuring/protocol/messages.hpp"
#include "platform/machine.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {

// Throws Unsupported, with both numbers, for a size over GL's maximum or a case that would drive
// the machine into swap.
void require_capacity(const Task& task, const WorkerDrivers& drivers, const GlDevice& gl);

// What the case needs and what the device has, in words, for a driver that ran out.
std::string memory_figures(const Task& task, const WorkerDrivers& drivers);

}  // namespace glclbench
