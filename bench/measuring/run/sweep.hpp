// Runs a plan: each repetition is a pass over the cases, in a fresh worker for each pair of
// devices.
#pragma once

#include <functional>

#include "bench/measuring/run/collector.hpp"
#include "bench/measuring/run/user_files.hpp"

namespace glclbench {

// Called after each case. Returns what the user should hear at once.
using CaseFinished = std::function<std::vector<std::string>()>;

// Returns early when interrupted. Throws BadInput if the user's kernel does not compile.
void sweep(const RunOptions& options, const Plan& plan, const UserFiles& files,
           Collector& collector, const CaseFinished& finished);

}  // namespace glclbench
