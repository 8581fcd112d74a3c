// Cases arranged so that those which compete with each other lie together.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/results/axes.hpp"
#include "bench/results/records/device_index.hpp"

namespace glclbench {

using CaseList = std::vector<const CaseRecord*>;

// Whether the case takes the frame to one OpenCL device.
bool is_route(const CaseRecord& record);

bool has_flag(const CaseRecord& record, std::string_view flag);
bool is_disturbed(const CaseRecord& record);

// How the case was timed: the run's `throughput_method`, or nothing in another mode.
std::string method_of(const ContextRecord& context, const Case& of);

// Paced cases, and throughput cases with a render time, are ranked by what they add to a frame,
// even zero or less.
bool ranks_by_cost(const Case& of);
// A measured case's cost or median time, and the same for each repetition.
double ranked_us(const CaseRecord& record);
const std::vector<double>& ranked_repetitions(const CaseRecord& record);
// From the start of a frame's rendering to its answer; none for latency.
std::optional<double> answer_after_us(const CaseRecord& record);
// The one order of cases, the best first: by ranked_us(), and those without a time last.
double rank_of(const CaseRecord* record);

// A cost, or a difference of costs, that is too small to matter beside the rendering. Else 0.
double negligible_us(const Case& of);

struct SizeGroup {
  int width = 0, height = 0;
  CaseList cases;  // by rank_of(), and then as in the file
};

// One pair of devices of a run, as its cases tell of it. A device that is not listed is null.
struct MeasuredPair {
  int pair = 0, gl_device = 0;
  std::string gl_context;
  std::string gl_api = "gl";
  std::optional<int> cl_device;
  const DeviceRecord *gl = nullptr, *cl = nullptr;
  bool cross_device = false, emulated = false;

  void add(const CaseRecord& record, const DeviceIndex& devices);
  // A GPU by its OpenCL name, which lacks GL's "/PCIe/SSE2"; other pairs as "GL's → OpenCL's".
  [[nodiscard]] std::string hardware() const;
  // The same text for the same devices in the same machine, under any driver.
  [[nodiscard]] std::string machine(const ContextRecord& context) const;
};

// A software device's UUID is the same on every machine.
inline bool has_own_uuid(const DeviceRecord* device) {
  return device != nullptr && device->uuid && !device->software;
}

// The cases of one series_key() on one pair of devices. The baseline without OpenCL is run once for
// a GL device and context, and belongs to the series of all their pairs.
struct Series : Case, MeasuredPair {
  std::vector<SizeGroup> sizes;        // fewest pixels first
  std::vector<const FitRecord*> fits;  // the least cost per megabyte first
};

// By pair, then as in the file. Points into `results`, which must outlive it.
std::vector<Series> series_of(const Results& results);

// Orders the sizes to quote where only one is: 1080p is the greatest, and then come the largest.
std::pair<bool, std::size_t> quoting_rank(Size size);

// A case of the group by which to look up its limits: one with a CL device, if there is any.
const CaseRecord& representative(const SizeGroup& group);

}  // namespace glclbench
