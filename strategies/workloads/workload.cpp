#include "strategies/workloads/workload.hpp"

#include <algorithm>
#include <cmath>

namespace glclbench {

const Workload& workload_named(std::string_view name) {
  for (const Workload& workload : all_workloads()) {
    if (workload.name == name) return workload;
  }
  throw std::out_of_range("no workload " + std::string(name));
}

Job make_job(std::string_view workload, std::string_view format, Size size, double threshold) {
  Job job{workload_named(workload), format_named(format), size};
  job.threshold = static_cast<float>(job.format.floats ? std::min(threshold, 3e38)
                                                       : std::floor(std::min(threshold, 65535.0)));
  return job;
}

std::size_t Job::kernel_bytes() const {
  const OutputLayout layout(*this);
  const std::size_t lines = (size.height + layout.rows_per_line - 1) / layout.rows_per_line;
  return 2 * frame_bytes() + lines * layout.values_per_line * layout.value_bytes;
}

OutputLayout::OutputLayout(const Job& job) {
  if (job.workload.output == Output::kPixels) {
    values_per_line = static_cast<std::size_t>(job.size.width) * job.format.channels;
    value_bytes = job.format.floats ? sizeof(float) : job.format.channel_bytes;
    line_bytes = pitch_of(job.size.width) * job.format.channels * value_bytes;
  } else if (job.workload.output == Output::kTiles) {
    rows_per_line = kTile;
    values_per_line = padded_width(job.size.width) / kTile;
    value_bytes = job.format.floats ? sizeof(double) : sizeof(std::uint32_t);
    line_bytes = values_per_line * value_bytes;
  }
}

}  // namespace glclbench
