// Which limits are measured beside which cases.
#pragma once

#include <span>
#include <vector>

#include "bench/measuring/plan/plan.hpp"

namespace glclbench {

struct LimitTask {
  Limit limit;
  Task task;
};

// `worked` are the ok cases of one pair of devices that have the same frames and answers. A limit
// whose record is that of an earlier one is measured once only.
std::vector<LimitTask> limits_for(std::span<const Task> worked);

// The record, without times, of that limit for that case. Cases with equal records share the limit.
LimitRecord limit_record(Limit limit, const DevicePair& device_pair, const Case& of);

// Limits get fewer samples than cases.
Sampling limit_sampling(const Sampling& of_cases);

}  // namespace glclbench
