#include "bench/measuring/run/kernel_trial.hpp"

#include <fmt/format.h>

#include <set>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/plan/binding.hpp"
#include "bench/measuring/run/kernel_doubts.hpp"
#include "bench/measuring/supervisor/worker_process.hpp"
#include "bench/results/analysis/wording.hpp"
#include "platform/terminal.hpp"

namespace glclbench {
namespace {

using Indices = std::vector<std::size_t>;  // of the plan's cases

void show_line(std::string line) {
  std::erase(line, '\r');
  std::ranges::replace(line, '\t', ' ');
  write_to_stderr(printable(line) + '\n');
}

class Trial {
 public:
  Trial(const RunOptions& options, const UserFiles& files, Plan& plan, Collector& collector)
      : options_(options), files_(files), plan_(plan), collector_(collector) {}

  // `cases` have one CL device.
  void run(const Indices& cases) {
    const PlannedCase& first = plan_.cases[cases.front()];
    WorkerProcess worker(plan_.device_pairs[first.device_pair].drivers, options_.timeout_s,
                         files_.images());
    const Reply examined = worker.ask({Ask::kExamineKernel, {}, files_.completed(first.task)});
    if (examined.cause == Cause::kBadKernel) refuse_kernel(files_, examined.reason);
    if (examined.status != Status::kOk) return settle(cases, examined);
    show_warnings(examined.reason);
    const Program program = bound(examined.program);
    std::map<std::pair<std::size_t, Case>, Indices> by_frames;  // the smallest first
    for (const std::size_t index : cases) {
      Task& task = plan_.cases[index].task;
      task.program = program;
      by_frames[{task.size().pixels(), frames_of(task)}].push_back(index);
    }
    for (const auto& [frames, indices] : by_frames) {
      if (!program.launches.empty()) check_against_frames(program, frames.second);
    }
    // Each hang costs a whole timeout. A `process` is built anew for each size, so it gets another
    // chance.
    int hangs_left = program.launches.empty() ? 2 : 1;
    Reply reply;
    for (const auto& [frames, indices] : by_frames) {
      if (hangs_left > 0) reply = rehearse(worker, frames.second, program);
      if (reply.status == Status::kInterrupted) return;
      if (reply.status == Status::kTimeout) --hangs_left;
      if (is_failure(reply.status)) settle(indices, reply);
    }
  }

 private:
  void say_once(const std::string& message) {
    if (shown_.insert(message).second) complain(message);
  }

  void show_warnings(const std::string& log) {
    for (const std::string& line : parts_of(log, '\n')) {
      if (line.find("warning") != std::string::npos && line.find(kUserPlace) != std::string::npos)
        say_once(files_.kernel.located(std::string(trimmed(line))));
    }
  }

  Program bound(const Program& declared) {
    if (declared.launches.empty()) {
      if (options_.arguments.empty() && options_.grids.empty()) return {};
      throw BadInput(fmt::format(
          "{} defines `process`, and --arg and --grid are for a file of __kernels; leave them out",
          options_.kernel));
    }
    Program program = bind_program(declared, options_.arguments, options_.grids);
    const std::vector<std::string> lines = program_lines(program);
    if (shown_.insert(joined(lines, "\n")).second) {
      show_line(fmt::format("{} runs {} in each frame:", options_.kernel,
                            counted(program.launches.size(), "kernel")));
      for (const std::string& line : lines) show_line(line);
    }
    return program;
  }

  void check_against_frames(const Program& program, const Case& of) {
    const Format format = format_named(of.format);
    for (const std::string& doubt : kernel_doubts(program, files_.kernel.text(), format, of.size()))
      say_once("warning: " + doubt);
    const Parameter saved = program.saved(true);
    if (!saves_picture(options_) ||
        program.bytes_of(saved, format, of.size()) >= of.size().pixels() * format.pixel_bytes())
      return;
    throw BadInput(fmt::format(
        "--save-output: {} is smaller than a frame, and so no picture; a name that does not end in "
        ".png gets its bytes",
        saved.name));
  }

  Reply rehearse(WorkerProcess& worker, const Case& frames, const Program& program) {
    Task task = files_.completed({frames, options_.seed});
    task.program = program;
    Reply reply = worker.ask({Ask::kRehearseKernel, {}, task});
    if (reply.cause != Cause::kBadKernel) return reply;
    if (program.launches.empty()) refuse_kernel(files_, reply.reason);
    throw BadInput(reply.reason);
  }

  void settle(const Indices& cases, const Reply& reply) {
    for (const std::size_t index : cases) collector_.add_case(index, reply);
    if (!is_failure(reply.status)) return;
    say_once(fmt::format("{}, with no route involved: {}: {}", options_.kernel,
                         name_of(reply.status), reply.reason));
  }

  const RunOptions& options_;
  const UserFiles& files_;
  Plan& plan_;
  Collector& collector_;
  std::set<std::string> shown_;
};

}  // namespace

void try_kernel(const RunOptions& options, const UserFiles& files, Plan& plan,
                Collector& collector) {
  std::map<int, Indices> by_device;
  for (std::size_t index = 0; index < plan.cases.size(); ++index) {
    const PlannedCase& planned = plan.cases[index];
    if (planned.task.kernel && planned.record.cl_device && collector.open(index) &&
        !plan.device_pairs[planned.device_pair].refusal)
      by_device[*planned.record.cl_device].push_back(index);
  }
  Trial trial(options, files, plan, collector);
  for (const auto& [device, cases] : by_device) {
    if (!interrupted()) trial.run(cases);
  }
}

void refuse_kernel(const UserFiles& files, const std::string& log) {
  const std::string& path = files.kernel.files().front().path;
  if (log.empty()) {
    throw BadInput(path +
                   " has no __kernel, and does not define `float4 process(FRAME frame, int2 at)`; "
                   "`glclbench example` lists a file of each form");
  }
  for (const std::string& line : parts_of(trimmed(log), '\n'))
    show_line(files.kernel.located(line));
  throw BadInput(path + " does not compile; the compiler's message is above");
}

bool saves_picture(const RunOptions& options) {
  return lower_case(options.save_output).ends_with(".png");
}

}  // namespace glclbench
