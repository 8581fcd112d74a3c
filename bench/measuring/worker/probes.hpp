// The doctor's tests. They use no kernel of the benchmark's, so a failure points at the driver.
// `deliver` is called before anything is released: a crash in a release is a finding of its own.
#pragma once

#include <functional>

#include "bench/measuring/worker/worker_state.hpp"

namespace glclbench {

// Adds two vectors of floats. Throws Mismatch for a wrong sum.
void check_plain_cl(const ClDevice& device, const std::function<void()>& deliver);

// Wrong pixels are a result, not a failure, so the process can go on to the next probe.
using DeliverProbe = std::function<void(const ProbeResult&)>;
void run_probe(WorkerState& worker, Probe probe, const Task& task, const DeliverProbe& deliver);

}  // namespace glclbench
