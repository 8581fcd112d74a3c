// Cases arranged so that those which compete with each other lie together.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/results/axes.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

using CaseList = std::vector<const CaseRecord*>;

// Whether the case is ok and has a time.
bool is_measured(const CaseRecord& record);

// Whether the case takes the frame to one OpenCL device.
bool is_route(const CaseRecord& record);

bool has_flag(const CaseRecord& record, std::string_view flag);
bool is_disturbed(const CaseRecord& record);

// How the case was timed: the run's `throughput_method`, or nothing in another mode.
std::string method_of(const ContextRecord& context, const Case& of);

// Throughput cases with a render time are ranked by what they add to a frame, even zero or less.
bool ranks_by_cost(const Case& of);
// A measured case's cost or median time, and the same for each repetition.
double ranked_us(const CaseRecord& record);
const std::vector<double>& ranked_repetitions(const CaseRecord& record);
// A cost, or a difference of costs, that is too small to matter beside the rendering. Else 0.
double negligible_us(const Case& of);

struct SizeGroup {
  int width = 0, height = 0;
  CaseList cases;  // by ranked_us(); then, as in the file, those without a time
};

// The cases of one series_key() on one pair of devices. The baseline without OpenCL is run once for
// a GL device and context, and belongs to the series of all their pairs.
struct Series : Case {
  int pair = 0;
  int gl_device = 0;
  std::string gl_context;
  std::optional<int> cl_device;
  bool cross_device = false;
  bool emulated = false;

  std::vector<SizeGroup> sizes;        // fewest pixels first
  std::vector<const FitRecord*> fits;  // the least cost per megabyte first
};

// By pair, then as in the file. Points into `results`, which must outlive it.
std::vector<Series> series_of(const Results& results);

// A case of the group by which to look up its limits: one with a CL device, if there is any.
const CaseRecord& representative(const SizeGroup& group);

}  // namespace glclbench
