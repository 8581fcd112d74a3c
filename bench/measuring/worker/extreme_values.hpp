// Resolving samples and drawing depths are float arithmetic, which may change the most extreme
// values of a user's images before any route sees them. That is no fault of the route's.
#pragma once

#include "bench/measuring/worker/renderer.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {

// Throws Unsupported, naming the value, if this device's GL does so.
void require_extremes_kept(const Job& job, const Scene& scene, const Renderer& renderer);

}  // namespace glclbench
