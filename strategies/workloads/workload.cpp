#include "strategies/workloads/workload.hpp"

#include <algorithm>
#include <cmath>

namespace glclbench {

const Workload& workload_named(std::string_view name) {
  static constexpr Workload kUser{"user", "user", Output::kPixels, false, nullptr, true};
  if (name == kUser.name) return kUser;
  for (const Workload& workload : all_workloads()) {
    if (workload.name == name) return workload;
  }
  throw std::out_of_range("no workload " + std::string(name));
}

Job make_job(std::string_view workload, std::string_view format, Size size, double threshold) {
  Job job{workload_named(workload), format_named(format), size};
  job.threshold = static_cast<float>(job.format.floats ? std::min(threshold, 3e38)
                                                       : std::floor(std::min(threshold, 0x1p24)));
  return job;
}

Format Job::output_format() const {
  if (!format.floats || format.channel_bytes == 4 || workload.from_user())
    return plain_format(format);
  for (const Format& wide : kAllFormats) {
    if (wide.floats && !wide.depth && wide.channel_bytes == 4 && wide.channels == format.channels)
      return wide;
  }
  throw std::logic_error("no float32 format has the channels of " + std::string(format.name));
}

std::size_t Job::output_pitch() const { return runs_program() ? size.width : pitch_of(size.width); }

Surface Job::returned_surface() const {
  return {output_format(), {static_cast<int>(output_pitch()), size.height}};
}

std::size_t Job::kernel_bytes() const {
  const OutputLayout layout(*this);
  const std::size_t lines = (size.height + layout.rows_per_line - 1) / layout.rows_per_line;
  return (workload.from_user() ? 1 : 2) * frame_bytes() + lines * layout.used_bytes;
}

OutputLayout::OutputLayout(const Job& job) : format(job.output_format()) {
  if (job.workload.output == Output::kPixels) {
    values_per_line = static_cast<std::size_t>(job.size.width) * format.channels;
    used_bytes = job.size.width * format.pixel_bytes();
    line_bytes = job.output_pitch() * format.pixel_bytes();
  } else if (job.workload.output == Output::kTiles) {
    rows_per_line = kTile;
    format = {.channels = 1, .channel_bytes = format.floats ? 8 : 4, .floats = format.floats};
    values_per_line = padded_width(job.size.width) / kTile;
    line_bytes = used_bytes = values_per_line * format.pixel_bytes();
  }
}

}  // namespace glclbench
