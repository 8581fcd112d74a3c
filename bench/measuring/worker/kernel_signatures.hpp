// What the driver's compiler says of a user's file, before anything of it runs.
#pragma once

#include <string>

#include "bench/measuring/worker/heartbeat.hpp"
#include "gpu/cl_context.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {

struct ExaminedKernel {
  Program program;  // its kernels in the file's order; none if it defines `process`
  std::string log;  // in which a place in the user's text starts with kUserPlace
};

// Throws Unsupported with kBadKernel: with the log if it does not compile, and with no text if it
// has neither form.
ExaminedKernel examine_kernel(ClContext& cl, const Job& job, Heartbeat& heartbeat);

}  // namespace glclbench
