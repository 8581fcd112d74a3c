#include "bench/measuring/worker/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "bench/measuring/worker/clock.hpp"
#include "bench/measuring/worker/program_frames.hpp"
#include "bench/measuring/worker/shares.hpp"
#include "bench/measuring/worker/task.hpp"
#include "bench/measuring/worker/user_kernel.hpp"
#include "bench/measuring/worker/yardstick.hpp"
#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

AnswerRecord record_of(FrameLoop& loop) {
  const Oracle& oracle = loop.oracle();
  const Answer& answer = loop.first_answer();
  const Workload& workload = oracle.job().workload;
  if (oracle.job().runs_program()) return program_answer(loop);
  if (workload.from_user()) return stored_values(oracle);
  if (!workload.region) return {answer.sum, answer.max, answer.changed};
  AnswerRecord record{.changed = answer.changed};
  if (answer.changed > 0) record.box = {answer.left, answer.top, answer.right, answer.bottom};
  return record;
}

CaseClock clock_of(const Task& task) {
  return task.paced() ? paced_clock() : task.throughput() ? throughput_clock() : latency_clock();
}

Pace pace_of(const Task& task) {
  return {task.frames_in_flight(), task.throughput() || task.paced(), task.batch.value_or(1),
          task.paced()};
}

// Runs a frame in every slot, into poisoned memory, and checks every value. Returns the time of
// the first frame.
double checked_round(FrameLoop& loop, const Task& task) {
  loop.poison();
  loop.set_loaded(false);
  const double first_us = clock_of(task).round_us(loop);
  loop.check_outputs();
  loop.set_loaded(true);
  return first_us;
}

// Frames of their own, one at a time. `waiting` is what the named stages leave of such a frame.
Stages time_stages(FrameLoop& loop, double typical_us) {
  const int frames = static_cast<int>(std::clamp(30'000 / typical_us, 3.0, 15.0));
  std::vector<StageTimes> traced;
  std::vector<double> totals_us;
  loop.trace().switch_on(true);
  // The first frame pays for the profiling queue.
  for (int frame = -1; frame < frames; ++frame) {
    const double total_us = latency_frame(loop).total_us;
    StageTimes stages = loop.trace().take();
    if (frame < 0) continue;
    totals_us.push_back(total_us - loop.trace().check_us());
    traced.push_back(std::move(stages));
  }
  loop.trace().switch_on(false);
  Stages stages = median_stages(traced);
  double waiting_us = median(totals_us);
  for (const auto& [name, time] : stages) waiting_us -= time.value_or(0);
  stages.emplace_back("waiting", std::max(waiting_us, 0.0));
  return stages;
}

// Runs `work`; if that finds a wrong result, adds what became of the pixels.
void with_diagnosis(WorkerState& worker, const StrategyInfo& info, const Oracle& oracle,
                    const std::vector<int>& split_rows, const std::function<void()>& work) {
  try {
    work();
  } catch (const Mismatch& mismatch) {
    worker.heartbeat().enter("inspecting wrong pixels");
    if (oracle.job().workload.from_user()) require_steady_kernel(oracle);
    const auto damage = inspect_pixels(worker, info, oracle, split_rows);
    throw Mismatch(damage ? fmt::format("{}; {}", mismatch.what(), *damage) : mismatch.what());
  }
}

}  // namespace

void measure(WorkerState& worker, const Task& task, const Sampling& sampling,
             const std::function<void(const Repetition&)>& deliver, const std::string& name) {
  const StrategyInfo& info = strategy_named(task.strategy);
  require_support(task, info);
  const Oracle& oracle = worker.prepare(task);
  worker.heartbeat().enter("set-up");
  Repetition result;
  if (worker.drivers().cl.size() > 1) result.rows = split_rows(worker, info, oracle, task);
  // Where frames share an answer and there is no output to tell them apart, look at the pixels.
  if (!oracle.distinct() && oracle.job().workload.output != Output::kPixels) {
    if (const auto damage = inspect_pixels(worker, info, oracle, result.rows))
      throw Mismatch(*damage);
  }
  with_diagnosis(worker, info, oracle, result.rows, [&] {
    // Contexts and built programs serve many cases, so they are no part of one case's set-up.
    for (int device = 0; info.route != Route::kGlOnly && device < std::ssize(worker.drivers().cl);
         ++device) {
      worker.cl(info.route, device).queue();
    }
    std::optional<FrameLoop> made;
    const double built_before_us = worker.build_microseconds();
    const double made_us =
        microseconds_of([&] { made.emplace(worker, info, oracle, pace_of(task), result.rows); });
    result.setup_us = made_us - (worker.build_microseconds() - built_before_us);
    FrameLoop& loop = *made;

    worker.heartbeat().enter("first frame");
    result.first_frame_us = checked_round(loop, task);
    worker.heartbeat().enter("warm-up");
    const CaseClock clock = clock_of(task);
    const Trial trial{worker, loop, task, sampling, name};
    const Notes checked_way = loop.notes();
    loop.strategy().tune([&] { return clock.quick_us(trial); });
    if (loop.notes() != checked_way) checked_round(loop, task);
    clock.time(trial, result);
    if (sampling.yardstick) result.yardstick = read_yardstick(worker, *sampling.yardstick);
    // Before the check, which keeps every core busy and leaves the host in another state.
    worker.heartbeat().enter("stage timing");
    if (sampling.stages) result.stages_us = time_stages(loop, result.figure_us);
    take_off_check(result, check_time_us(loop, result.figure_us));
    worker.heartbeat().enter("last check");
    checked_round(loop, task);
    result.answer = record_of(loop);
    loop.check_every_byte();

    result.take(loop.notes());
    deliver(result);
  });
}

void try_out(WorkerState& worker, const Task& task) {
  const StrategyInfo& info = strategy_named(task.strategy);
  require_support(task, info);
  FrameLoop loop(worker, info, worker.prepare(task), pace_of(task));
  for (int frame = 0; frame < 2; ++frame) checked_round(loop, task);
}

void difference_image(WorkerState& worker, Task task,
                      const std::function<void(const Image&)>& deliver) {
  task = {{.strategy = task.strategy,
           .format = task.format,
           .width = task.width,
           .height = task.height,
           .texture = task.texture}};
  const Oracle& oracle = worker.prepare(task);
  worker.heartbeat().enter("the difference image");
  FrameLoop loop(worker, strategy_named(task.strategy), oracle);
  checked_round(loop, task);
  const Job& job = oracle.job();
  const std::vector<std::byte> output = loop.output();
  Image image(job.output_format(), job.size);
  for (int y = 0; y < job.size.height; ++y) {
    std::copy_n(&output[y * OutputLayout(job).line_bytes], image.row_bytes(), image.row(y));
  }
  deliver(image);
}

}  // namespace glclbench
