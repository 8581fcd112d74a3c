#include "bench/measuring/worker/program_frames.hpp"

#include <algorithm>

#include "bench/base/files.hpp"
#include "bench/measuring/images/images.hpp"
#include "bench/measuring/worker/clock.hpp"
#include "bench/measuring/worker/user_kernel.hpp"
#include "bench/results/axes.hpp"
#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

std::vector<std::byte> first_result(FrameLoop& loop, const Parameter& result) {
  const Job& job = loop.oracle().job();
  std::vector<std::byte> bytes(job.program.bytes_of(result, job.format, job.size));
  while (loop.next_in_cycle() != 0) latency_frame(loop);
  loop.strategy().keep_result(loop.next_slot(), result, bytes);
  latency_frame(loop);
  return bytes;
}

std::vector<std::byte> first_output_of_process(FrameLoop& loop) {
  const Job& job = loop.oracle().job();
  loop.poison();
  latency_frame(loop);
  loop.check_outputs();
  const std::vector<std::byte> padded = loop.output();
  const OutputLayout layout(job);
  std::vector<std::byte> bytes(job.frame_bytes());
  for (int y = 0; y < job.size.height; ++y)
    std::copy_n(&padded[layout.bytes(y)], layout.used_bytes, &bytes[y * layout.used_bytes]);
  return bytes;
}

}  // namespace

AnswerRecord program_answer(FrameLoop& loop) {
  const Job& job = loop.oracle().job();
  const Parameter result = job.program.result();
  const std::vector<std::byte> bytes = first_result(loop, result);
  if (result.image()) return stored_values(OutputLayout(job), bytes);
  std::uint64_t sum = 0;
  for (const std::byte byte : bytes) sum += std::to_integer<unsigned>(byte);
  return {static_cast<double>(sum), std::to_integer<int>(std::ranges::max(bytes))};
}

double check_time_us(FrameLoop& loop, double frame_us) {
  if (!loop.oracle().job().runs_program()) return 0;
  std::vector<double> times_us(1 + static_cast<int>(std::clamp(30'000 / frame_us, 3.0, 15.0)));
  loop.trace().switch_on(true);
  for (double& time_us : times_us) {
    latency_frame(loop);
    loop.trace().take();
    time_us = loop.trace().check_us();
  }
  loop.trace().switch_on(false);
  // The first frame pays for the profiling queue.
  times_us.erase(times_us.begin());
  return median(times_us);
}

double without_check(double time_us, double check_us) {
  return std::max(time_us - check_us, time_us / 10);
}

void take_off_check(Repetition& result, double check_us) {
  if (check_us == 0) return;
  const double before_us =
      std::exchange(result.figure_us, without_check(result.figure_us, check_us));
  result.check_us = before_us - result.figure_us;
  if (result.cost_us) *result.cost_us -= *result.check_us;
  for (double& sample_us : result.samples_us) sample_us = without_check(sample_us, check_us);
  for (std::optional<double>* time_us :
       {&result.answer_us, &result.answer_p95_us, &result.worst_us, &result.first_frame_us}) {
    if (*time_us) *time_us = without_check(**time_us, check_us);
  }
}

void save_output(WorkerState& worker, Task task, const std::string& path, bool picture) {
  static_cast<Case&>(task) = without(without(task, axes_in_role(Axis::kPace)), {&Case::direction});
  const Oracle& oracle = worker.prepare(task);
  const Job& job = oracle.job();
  worker.heartbeat().enter("the output to save");
  FrameLoop loop(worker, strategy_named(task.strategy), oracle);
  const std::vector<std::byte> bytes = job.runs_program()
                                           ? first_result(loop, job.program.saved(picture))
                                           : first_output_of_process(loop);
  if (!picture)
    return write_output(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  Image image(job.output_format(), job.size);
  std::copy_n(bytes.begin(), std::min(bytes.size(), image.bytes.size()), image.bytes.begin());
  write_png(path, image);
}

}  // namespace glclbench
