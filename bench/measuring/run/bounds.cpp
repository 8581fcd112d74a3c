#include "bench/measuring/run/bounds.hpp"

#include <algorithm>

#include "strategies/list.hpp"

namespace glclbench {
namespace {

// A bound is a sum of medians, each with its own call overhead, so a case may come a little under.
constexpr double kSuspectShare = 0.6;

}  // namespace

void apply_bound(CaseRecord& record, const DevicePair& device_pair, const LimitTimes& time_of) {
  using enum Limit;
  if (record.throughput()) record.render_us = time_of(kRender);
  if (device_pair.split()) return;

  // Frames in flight overlap, so the slowest step bounds them, and fixed costs may hide behind it.
  const bool overlapped = record.frames_in_flight() > 1;
  const bool shares_memory = record.uses_opencl && device_pair.drivers.cl.front().unified_memory;
  double total_us = record.render_us.value_or(0);
  for (const BoundTerm& term : strategy_named(record.strategy).limit) {
    double term_us = 0;
    for (Limit limit : term.limits) {
      if (record.throughput() && limit == kGlDispatch) continue;
      if (overlapped && limit == kAcquireRelease) continue;
      if (overlapped && limit == kFloor) limit = kKernelBuffer;
      if (overlapped && !shares_memory && limit == kPinnedDownload) limit = kPinnedBothWays;
      // A device that works in host memory needs no upload, and no DMA engine serves GL there.
      if (shares_memory && (limit == kPinnedUpload || limit == kPinnedBothWays)) continue;
      if (shares_memory && limit == kPinnedDownload) limit = kPboReadback;
      const std::optional<double> time_us = time_of(limit);
      if (!time_us) return;
      term_us = std::max(term_us, *time_us);
    }
    total_us = overlapped ? std::max(total_us, term_us) : total_us + term_us;
  }
  record.limit_us = total_us;
  std::erase(record.flags, "suspect");
  if (*record.median_us < kSuspectShare * total_us) record.flags.emplace_back("suspect");
}

}  // namespace glclbench
