#include "bench/results/analysis/limits.hpp"

namespace glclbench {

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
  for (const LimitRecord* limit : found->second) {
    const bool same_device = !limit->cl_device || limit->cl_device == record.cl_device;
    const bool same_work = !limit->workload || limit->workload == record.workload;
    if (same_device && same_work) return limit;
  }
  return nullptr;
}

}  // namespace glclbench
