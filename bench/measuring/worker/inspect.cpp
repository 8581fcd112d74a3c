#include <fmt/format.h>

#include "bench/measuring/scene/damage.hpp"
#include "bench/measuring/scene/values.hpp"
#include "bench/measuring/worker/capacity.hpp"
#include "bench/measuring/worker/frame_loop.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {

std::optional<std::string> inspect_pixels(WorkerState& worker, const StrategyInfo& info,
                                          const Oracle& oracle,
                                          const std::vector<int>& split_rows) {
  Job job = oracle.job();
  job.workload = workload_named("abs-diff");
  const OutputLayout layout(job);
  const std::size_t row_values = layout.values_per_line;
  const std::size_t values = row_values * job.size.height;
  if (8 * values * sizeof(float) > available_host_bytes()) return std::nullopt;

  const Image zeros(job.format, job.size);
  FrameLoop loop(worker, info, oracle, {}, split_rows, &zeros);
  std::vector<Pixels> earlier;
  std::vector<std::byte> row(job.row_bytes());
  for (int frame = 0; frame < 2; ++frame) {
    loop.poison();
    loop.latency_frame();
    const std::vector<std::byte> output = loop.output();
    Pixels sent{job.size, job.format.channels, std::vector<float>(values)};
    Pixels arrived = sent;
    for (int y = 0; y < job.size.height; ++y) {
      oracle.scene().frame_row(oracle.variation(frame), y, row.data());
      decode_pixels(job.format, row.data(),
                    std::span(sent.values).subspan(y * row_values, row_values));
      decode_pixels(layout.format, &output[y * layout.line_bytes],
                    std::span(arrived.values).subspan(y * row_values, row_values));
    }
    for (float& value : sent.values) value = channel_difference(value, 0);
    if (const auto damage = find_damage(sent, arrived, earlier, job.surface().decoys())) {
      return fmt::format("{}; likely {}", damage->first_bad_pixel, damage->kind);
    }
    earlier = {std::move(sent)};
  }
  return std::nullopt;
}

}  // namespace glclbench
