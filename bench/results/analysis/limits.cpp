#include "bench/results/analysis/limits.hpp"

#include "bench/results/axes.hpp"

namespace glclbench {
namespace {

bool applies_to(const LimitRecord& limit, const CaseRecord& record,
                const std::vector<AxisRecord>& foreign_axes) {
  const auto differs = [&](std::string_view field, const auto&... value) {
    const auto own = limit.axes.find(std::string(field));
    return own != limit.axes.end() && own->second != axis_text(value...);
  };
  for (const Axis& axis : all_axes()) {
    if (differs(axis.field, axis, record)) return false;
  }
  for (const AxisRecord& axis : foreign_axes) {
    if (differs(axis.usual.field, foreign_value(record, axis.usual))) return false;
  }
  return (!limit.cl_device || limit.cl_device == record.cl_device) &&
         (!limit.workload || limit.workload == record.workload);
}

}  // namespace

LimitIndex::LimitIndex(const Results& results) : foreign_axes_(results.foreign_axes) {
  for (const LimitRecord& limit : results.limits) {
    // A driver without a working timer gives zeros, which are no ceiling.
    if (limit.median_us <= 0) continue;
    limits_[{limit.kind, limit.gl_device, context_text(limit), limit.format, limit.width,
             limit.height}]
        .push_back(&limit);
  }
}

const LimitRecord* LimitIndex::find(const CaseRecord& record, const std::string& kind) const {
  const auto found = limits_.find(
      {kind, record.gl_device, context_text(record), record.format, record.width, record.height});
  if (found == limits_.end()) return nullptr;
  const LimitRecord* closest = nullptr;
  for (const LimitRecord* limit : found->second) {
    if (closest != nullptr && closest->axes.size() >= limit->axes.size()) continue;
    if (applies_to(*limit, record, foreign_axes_)) closest = limit;
  }
  return closest;
}

}  // namespace glclbench
