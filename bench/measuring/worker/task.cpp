#include "bench/measuring/worker/task.hpp"

#include <fmt/format.h>

#include "gpu/errors.hpp"

namespace glclbench {

Job job_for(const Task& task) {
  Job job = make_job(task.workload, task.format, task.size(), task.threshold.value_or(0));
  job.texture = texture_kind_named(task.texture);
  job.round_trip = task.round_trip();
  job.kernel_source = task.kernel_source;
  job.kernel_options = task.kernel_options;
  job.program = task.program;
  return job;
}

void require_support(const Task& task, const StrategyInfo& info) {
  const Job job = job_for(task);
  const Workload& workload = job.workload;
  job.surface().require_possible();
  if (job.round_trip && workload.output != Output::kPixels) {
    throw Unsupported(
        fmt::format("{} has no output image to take back to GL; use --workload abs-diff",
                    workload.name),
        Cause::kImpossible);
  }
  if (job.round_trip && job.runs_program() && !job.program.has_output()) {
    throw Unsupported(
        "your kernels have no output to take back to GL; name a pointer with --arg NAME=output",
        Cause::kImpossible);
  }
  if (workload.from_user() && task.split) {
    throw Unsupported("a user's kernel may read any pixel, so its frame cannot be split",
                      Cause::kImpossible);
  }
  if (workload.from_user() && info.route == Route::kGlOnly) {
    throw Unsupported("a user's kernel is OpenCL C, which GL cannot run", Cause::kNotWritten);
  }
  const auto require = [](bool able, std::string_view who, const std::string& what) {
    if (able) return;
    throw Unsupported(fmt::format("{} was not written for {}", who, what), Cause::kNotWritten);
  };
  require(job.format.basic || workload.any_job, workload.name, "--format " + task.format);
  require(!job.round_trip || workload.any_job, workload.name, "--direction " + task.direction);
  require(job.format.basic || info.can.every_format, info.name, "--format " + task.format);
  require(job.texture == TextureKind::k2d || info.can.every_texture, info.name,
          "--texture " + task.texture);
  require(!job.round_trip || info.can.round_trip, info.name, "--direction " + task.direction);
}

}  // namespace glclbench
