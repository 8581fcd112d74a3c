#include "bench/measuring/run/bounds.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "bench/results/analysis/series.hpp"

namespace glclbench {
namespace {

// Limits are measured at other moments than the case, so a case may come somewhat under its bound.
constexpr double kSuspectShare = 0.6;
constexpr double kSuspectCostShare = 0.9;
// Noise can take this share of the rendering off a cost.
constexpr double kCostNoise = 0.01;
// A GPU gives a busy context less than this before it switches to another that has work.
constexpr double kTimeSliceUs = 1500;

// A frame's steps, by what they occupy.
struct Steps {
  double hand_over_us = 0;     // going to OpenCL and back, or GL's own trips to the GPU
  double device_us = 0;        // kernels and copies, which take turns on the device
  std::vector<double> bus_us;  // transfers, which can run beside those and beside each other
};

class BoundMaker {
 public:
  BoundMaker(const CaseRecord& record, const StrategyInfo& strategy, const DevicePair& device_pair,
             const LimitTimes& time_of)
      : record_(record),
        strategy_(strategy),
        time_of_(time_of),
        shares_memory_(record.uses_opencl && device_pair.drivers.cl.front().unified_memory) {}

  // None if a limit that it needs was not measured.
  std::optional<double> bound_us() {
    for (const BoundTerm& term : strategy_.limit) add(term);
    // A route that names no hand-over still ends its frame with the closing dispatch.
    if (steps_.hand_over_us == 0) steps_.hand_over_us = time(Limit::kGlDispatch);
    // Back to back, an acquire's waits overlap the rendering, and only the switch itself is left.
    if (record_.depth && record_.uses_opencl) {
      steps_.hand_over_us = std::min(steps_.hand_over_us, time(Limit::kSwitch));
    }
    const double bound = record_.paced()                  ? paced_us()
                         : record_.frames_in_flight() > 1 ? overlapped_us()
                                                          : in_turn_us();
    return complete_ ? std::optional(bound) : std::nullopt;
  }

  // What a frame loses to the GPU's switches, after bound_us(). A paced frame's answer does not
  // wait for the switch back. A batch shares a switch, and so can the frames in flight that are
  // rendered within one time slice, unless each is acquired from GL.
  double switching_us() {
    if (!record_.uses_opencl) return 0;
    const double both_us = std::max(0.0, steps_.hand_over_us - 2 * time(Limit::kGlDispatch));
    if (record_.paced()) return record_.round_trip() ? both_us : both_us / 2;
    const double in_slice = std::ceil(kTimeSliceUs / std::max(1.0, record_.render_us.value_or(0)));
    const double sharing = strategy_.route == Route::kSharing
                               ? 1
                               : std::min<double>(in_slice, record_.frames_in_flight());
    return both_us / std::max<double>(sharing, record_.batch.value_or(1));
  }

 private:
  double time(Limit limit) {
    const std::optional<double> time_us = time_of_(limit);
    complete_ = complete_ && time_us.has_value();
    return time_us.value_or(0);
  }

  // Measured alone, a step includes the wait for its start, which in a route overlaps another step.
  double work(double time_us) { return std::max(0.0, time_us - time(Limit::kGlDispatch) / 2); }

  double transfer(Limit limit) {
    using enum Limit;
    if (shares_memory_) {
      // A device that works in host memory needs no upload, and no DMA engine serves GL there.
      if (limit == kPinnedUpload || limit == kPinnedBothWays) return 0;
      if (limit == kPinnedDownload) limit = kPboReadback;
    }
    return work(time(limit));
  }

  void add(const BoundTerm& term) {
    using enum Limit;
    const Limit first = term.limits.front();
    double us = 0;
    const LimitInfo::Occupies occupies = info_of(first).occupies;
    for (const Limit limit : term.limits) {
      us = std::max(us, occupies == LimitInfo::kBus ? transfer(limit) : time(limit));
    }
    if (occupies == LimitInfo::kBus) {
      steps_.bus_us.push_back(us);
      if (!record_.round_trip() || shares_memory_) return;
      steps_.bus_us.push_back(std::min(transfer(kPinnedUpload), transfer(kPinnedDownload)));
    } else if (occupies == LimitInfo::kDevice) {
      steps_.device_us += work(us) * (record_.round_trip() && first == kDeviceCopy ? 2 : 1);
    } else if (first == kFloor) {
      steps_.hand_over_us += std::min(us, time(kSwitch));
      steps_.device_us += work(std::min(us - time(kSwitch), time(kKernelBuffer)));
    } else {
      steps_.hand_over_us += us;
    }
  }

  // One frame at a time. The switch to OpenCL can run during the transfers; the one back cannot.
  double in_turn_us() {
    const double bus_us = std::accumulate(steps_.bus_us.begin(), steps_.bus_us.end(), 0.0);
    const double half_us = steps_.hand_over_us / 2;
    const double latency_us = std::max(bus_us, half_us) + half_us + steps_.device_us;
    if (!record_.throughput()) return latency_us;
    // Rendering brings a trip to the GPU of its own, and there is no closing dispatch.
    return record_.render_us.value_or(0) + std::max(0.0, latency_us - 2 * time(Limit::kGlDispatch));
  }

  // The steps follow the rendering, and a switch can run during the transfers.
  double paced_us() {
    const double bus_us = std::accumulate(steps_.bus_us.begin(), steps_.bus_us.end(), 0.0);
    return record_.render_us.value_or(0) + std::max(bus_us, switching_us()) + steps_.device_us;
  }

  // With frames in flight the busier of the device and the bus decides. The host's waits hide
  // behind other frames, but the device does nothing while it switches.
  double overlapped_us() {
    double bound = record_.render_us.value_or(0) + steps_.device_us + switching_us();
    for (const double us : steps_.bus_us) bound = std::max(bound, us);
    return bound;
  }

  const CaseRecord& record_;
  const StrategyInfo& strategy_;
  const LimitTimes& time_of_;
  bool shares_memory_;
  bool complete_ = true;
  Steps steps_;
};

}  // namespace

void apply_bound(CaseRecord& record, const StrategyInfo& strategy, const DevicePair& device_pair,
                 const LimitTimes& time_of) {
  if (device_pair.split()) return;
  BoundMaker maker(record, strategy, device_pair, time_of);
  record.limit_us = maker.bound_us();
  std::erase(record.flags, "suspect");
  if (!record.limit_us) return;
  // Beside a long frame, no cost is small enough to show in the whole. Other work can overlap the
  // rendering, but one GPU's switches cannot.
  const bool one_gpu = !device_pair.software && !record.cross_device;
  const bool too_cheap = one_gpu && ranks_by_cost(record) && record.cost_us &&
                         *record.cost_us + kCostNoise * record.render_us.value_or(0) <
                             kSuspectCostShare * maker.switching_us();
  if (too_cheap || *record.median_us < kSuspectShare * *record.limit_us) {
    record.flags.emplace_back("suspect");
  }
}

}  // namespace glclbench
