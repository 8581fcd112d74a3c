#include "bench/measuring/worker/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "bench/measuring/worker/bare_loop.hpp"
#include "bench/measuring/worker/frame_loop.hpp"
#include "bench/measuring/worker/sampler.hpp"
#include "bench/measuring/worker/shares.hpp"
#include "bench/measuring/worker/task.hpp"
#include "bench/measuring/worker/user_kernel.hpp"
#include "bench/results/axes.hpp"
#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

// Under a load frames are long, and far steadier than on an idle GPU.
constexpr int kLeastLoadedSamples = 5;

AnswerRecord record_of(const Answer& answer, const Oracle& oracle) {
  const Workload& workload = oracle.job().workload;
  if (workload.from_user()) return stored_values(oracle);
  if (!workload.region) return {answer.sum, answer.max, answer.changed};
  AnswerRecord record{.changed = answer.changed};
  if (answer.changed > 0) record.box = {answer.left, answer.top, answer.right, answer.bottom};
  return record;
}

// Runs a frame in every slot, into poisoned memory, and checks every value. Returns the time of
// the first frame, or of one frame of the round.
double checked_round(FrameLoop& loop, const Task& task) {
  loop.poison();
  loop.set_loaded(false);
  const auto pipelined = [&] {
    for (int i = 0; i < task.frames_in_flight(); ++i) loop.pipelined_frame(task.frames_in_flight());
    loop.drain();
    return loop.take_flight_times().front();
  };
  loop.take_flight_times();
  const double first_us = task.throughput() ? pipelined() : loop.latency_frame().total_us;
  loop.check_outputs();
  loop.set_loaded(true);
  return first_us;
}

// A quick figure for a strategy that is choosing between its ways. The frames are checked too.
double quick_frame_us(FrameLoop& loop, const Task& task) {
  const int depth = task.frames_in_flight();
  const auto pipelined = [&] {
    for (int i = 0; i < 2 * depth; ++i) loop.pipelined_frame(depth);
    loop.drain();
  };
  std::vector<double> times_us(task.render_time_us ? 1 : 3);
  for (double& time_us : times_us) {
    time_us = task.throughput() ? microseconds_of(pipelined) / (2 * depth)
                                : loop.latency_frame().total_us;
  }
  return *std::min_element(times_us.begin(), times_us.end());
}

Samples time_latency(WorkerState& worker, FrameLoop& loop, Subject subject,
                     const Sampling& sampling, Repetition& result) {
  std::vector<double> answers_us;
  subject.sample_us = [&] {
    const FrameTime time = loop.latency_frame();
    answers_us.push_back(time.answer_us);
    return time.total_us;
  };
  const double typical_us = warm_up(subject, sampling);
  answers_us.clear();
  worker.heartbeat().enter("timed frames");
  Samples samples = take_samples(subject, sampling, typical_us);
  result.answer_us = median(answers_us);
  return samples;
}

// Answers may come in bursts, so a sample is the mean over one turn of the ring.
Samples time_throughput(WorkerState& worker, FrameLoop& loop, const Oracle& oracle, Subject subject,
                        const Sampling& sampling, Repetition& result) {
  const int depth = subject.frames;
  const auto turn = [&] {
    for (int i = 0; i < depth; ++i) loop.pipelined_frame(depth);
  };
  BareLoop bare(worker, oracle, depth);
  std::vector<double> bare_us;
  subject.sample_us = [&] { return microseconds_of(turn) / depth; };
  subject.begin = turn;
  subject.end = [&] { loop.drain(); };
  subject.in_turn = [&] { bare_us.push_back(bare.frame_us()); };
  const double typical_us = warm_up(subject, sampling);
  loop.take_flight_times();
  worker.heartbeat().enter("timed frames");
  Sampling of_turns = sampling;
  of_turns.least_time_s /= depth;
  Samples samples = take_samples(subject, of_turns, typical_us);
  result.render_us = median(bare_us);
  result.cost_us = median(samples.us) - median(bare_us);
  result.answer_us = median(loop.take_flight_times());
  if (depth > 1) {
    for (int i = 0; i < (typical_us < 3000 ? 5 : 3); ++i) loop.pipelined_frame(1);
    loop.drain();
    result.added_latency_us = std::max(0.0, result.answer_us - median(loop.take_flight_times()));
  }
  return samples;
}

// Frames of their own, one at a time. `waiting` is what the named stages leave of such a frame.
Stages time_stages(FrameLoop& loop, double typical_us) {
  const int frames = static_cast<int>(std::clamp(30'000 / typical_us, 3.0, 15.0));
  std::vector<StageTimes> traced;
  std::vector<double> totals_us;
  loop.trace().switch_on(true);
  // The first frame pays for the profiling queue.
  for (int frame = -1; frame < frames; ++frame) {
    const double total_us = loop.latency_frame().total_us;
    StageTimes stages = loop.trace().take();
    if (frame < 0) continue;
    totals_us.push_back(total_us);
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
  if (worker.drivers().cl.size() > 1) result.split_rows = split_rows(worker, info, oracle, task);
  // Where frames share an answer and there is no output to tell them apart, look at the pixels.
  if (!oracle.distinct() && oracle.job().workload.output != Output::kPixels) {
    if (const auto damage = inspect_pixels(worker, info, oracle, result.split_rows))
      throw Mismatch(*damage);
  }
  with_diagnosis(worker, info, oracle, result.split_rows, [&] {
    // Contexts and built programs serve many cases, so they are no part of one case's set-up.
    for (int device = 0; info.route != Route::kGlOnly && device < std::ssize(worker.drivers().cl);
         ++device) {
      worker.cl(info.route, device).queue();
    }
    const Pace pace{task.frames_in_flight(), task.throughput()};
    std::optional<FrameLoop> made;
    const double built_before_us = worker.build_microseconds();
    result.setup_us =
        microseconds_of([&] { made.emplace(worker, info, oracle, pace, result.split_rows); });
    result.setup_us -= worker.build_microseconds() - built_before_us;
    FrameLoop& loop = *made;

    worker.heartbeat().enter("first frame");
    result.first_frame_us = checked_round(loop, task);
    worker.heartbeat().enter("warm-up");
    loop.strategy().tune([&] { return quick_frame_us(loop, task); });
    // The way that it kept may not be the one whose output was just checked.
    if (!loop.strategy().tuned().empty()) checked_round(loop, task);
    const Subject subject{.other_cpu_time = [&] { return loop.strategy().other_cpu_time(); },
                          .name = name,
                          .bytes = oracle.job().frame_bytes(),
                          .frames = pace.depth};
    Sampling own = sampling;
    if (task.render_time_us && !own.exact) own.least = std::min(own.least, kLeastLoadedSamples);
    Samples samples = task.throughput()
                          ? time_throughput(worker, loop, oracle, subject, own, result)
                          : time_latency(worker, loop, subject, sampling, result);
    // Before the check, which keeps every core busy and leaves the host in another state.
    worker.heartbeat().enter("stage timing");
    if (sampling.stages) result.stages_us = time_stages(loop, median(samples.us));
    worker.heartbeat().enter("last check");
    checked_round(loop, task);

    result.samples_us = std::move(samples.us);
    result.cpu_us = samples.cpu_us;
    result.answer = record_of(loop.first_answer(), oracle);
    result.detour = loop.strategy().detour();
    result.pinning = loop.strategy().pinning();
    result.sync = loop.strategy().sync();
    result.tuned = loop.strategy().tuned();
    deliver(result);
  });
}

void try_out(WorkerState& worker, const Task& task) {
  const StrategyInfo& info = strategy_named(task.strategy);
  require_support(task, info);
  FrameLoop loop(worker, info, worker.prepare(task), {task.frames_in_flight(), task.throughput()});
  for (int frame = 0; frame < 2; ++frame) checked_round(loop, task);
}

void difference_image(WorkerState& worker, Task task,
                      const std::function<void(const Image&)>& deliver) {
  task = {
      only(task, {&Case::strategy, &Case::format, &Case::width, &Case::height, &Case::texture})};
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
