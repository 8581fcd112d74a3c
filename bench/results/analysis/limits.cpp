#include "bench/results/analysis/limits.hpp"

#include <algorithm>

#include "bench/results/axes.hpp"

namespace glclbench {
namespace {

bool applies_to(const LimitRecord& limit, const CaseRecord& record) {
  const auto agrees = [&](const Axis& axis) {
    const auto own = limit.axes.find(std::string(axis.field));
    return own == limit.axes.end() || own->second == axis_text(axis, record);
  };
  return (!limit.cl_device || limit.cl_device == record.cl_device) &&
         (!limit.workload || limit.workload == record.workload) &&
         std::all_of(all_axes().begin(), all_axes().end(), agrees);
}

}  // namespace

LimitIndex::LimitIndex(const std::vector<LimitRecord>& limits) {
  for (const LimitRecord& limit : limits) {
    // A driver without a working timer gives zeros, which are no ceiling.
    if (limit.median_us <= 0) continue;
    limits_[{limit.kind, limit.gl_device, limit.gl_context, limit.format, limit.width,
             limit.height}]
        .push_back(&limit);
  }
}

const LimitRecord* LimitIndex::find(const CaseRecord& record, const std::string& kind) const {
  const auto found = limits_.find(
      {kind, record.gl_device, record.gl_context, record.format, record.width, record.height});
  if (found == limits_.end()) return nullptr;
  const LimitRecord* closest = nullptr;
  for (const LimitRecord* limit : found->second) {
    if (closest != nullptr && closest->axes.size() >= limit->axes.size()) continue;
    if (applies_to(*limit, record)) closest = limit;
  }
  return closest;
}

}  // namespace glclbench
