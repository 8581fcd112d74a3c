#include <fmt/format.h>

#include "bench/measuring/scene/bands.hpp"
#include "bench/measuring/scene/damage.hpp"
#include "bench/measuring/scene/values.hpp"
#include "bench/measuring/worker/capacity.hpp"
#include "bench/measuring/worker/clock.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {
namespace {

// Exact sums of integers have shown every byte of every frame already. A workload from
// outside may have something to say of a frame that equals its reference.
bool takes_test_frames(const Job& job) {
  // A program's checksum has shown every byte on the way there, but its output may never change.
  if (job.runs_program()) return job.round_trip;
  if (job.workload.from_user()) return true;
  if (job.workload.sums_every_byte) return job.format.floats;
  const std::vector<float> none(job.format.channels);
  std::vector<double> output;
  return job.workload.reference({{1, 1}, job.format.channels, job.threshold, none}, output) ==
         Answer{};
}

// Has one frame, whose right output is `frame` itself.
Oracle copy_oracle(const Oracle& oracle, const Image& frame) {
  const auto copy = [&frame, layout = OutputLayout(oracle.job())](const Variation& /*unused*/,
                                                                  std::span<std::byte> output) {
    for_each_row(frame.size, [&](int y) {
      std::copy_n(frame.row(y), frame.row_bytes(), &output[layout.bytes(y)]);
    });
    return Answer{};
  };
  return {oracle.scene(), oracle.job(), 1, {.reference = copy}};
}

}  // namespace

void FrameLoop::check_every_byte() {
  if (!takes_test_frames(job_)) return;
  for (const Variation& variation : oracle_.scene().test_frames()) {
    const Image sent = oracle_.scene().frame(variation);
    if (!strategy_->expect(sent)) return;
    std::optional<Oracle> copy;
    if (job_.workload.from_user()) copy.emplace(copy_oracle(oracle_, sent));
    for (int i = 0; i < depth(); ++i) {
      render(variation);
      glFinish();
      start();
      await_answer();
      reclaim();
      const Answer answer = std::exchange(unchecked_, {}).front();
      worker_.heartbeat().beat();
      if (copy) {
        read_output(collected_ - 1, worker_.scratch());
        if (const auto fault = copy->first_wrong_value(0, worker_.scratch())) {
          throw Mismatch("a test frame, copied in place of the kernel: " + *fault);
        }
      } else if (answer != Answer{}) {
        throw Mismatch("a test frame differs from itself: " + oracle_.describe(answer));
      }
    }
  }
}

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
    latency_frame(loop);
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
