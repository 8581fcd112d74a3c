// What says which output and answer are right for a frame.
#pragma once

#include <functional>
#include <span>

#include "bench/measuring/scene/scene.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {

// Returns the frame's answer, and writes its output as the job's OutputLayout has it.
using Reference = std::function<Answer(const Variation& frame, std::span<std::byte> output)>;

// The workload's plain code, on all cores. `scene` must outlive it.
Reference cpu_reference(const Scene& scene, const Job& job);

}  // namespace glclbench
