#include "bench/measuring/worker/rehearsal.hpp"

#include <fmt/format.h>

#include <numeric>

#include "gpu/errors.hpp"
#include "strategies/programs/launches.hpp"
#include "strategies/support/tally.hpp"

namespace glclbench {
namespace {

[[noreturn]] void refuse_program(const std::string& reason) {
  throw Unsupported(reason, Cause::kBadKernel);
}

// Some drivers end the process instead of refusing these.
void require_memory(const cl::Device& device, const Launch& launch) {
  std::uint64_t local_bytes = 0;
  for (const Parameter& parameter : launch.parameters) {
    if (parameter.kind == Parameter::kLocal) local_bytes += parameter.bytes;
    const std::uint64_t most = parameter.kind == Parameter::kLocal
                                   ? device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()
                               : parameter.kind == Parameter::kConstant
                                   ? device.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>()
                                   : device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    if ((parameter.kind == Parameter::kLocal ? local_bytes : parameter.bytes) <= most) continue;
    refuse_program(fmt::format("--arg {}: the device gives {} at most {} bytes of that memory",
                               parameter.name, launch.kernel, most));
  }
}

[[noreturn]] void refuse_launch(const Rig& rig, const Launch& launch, const cl::Kernel& kernel,
                                const std::string& why) {
  const cl::Device& device = rig.cl->device();
  const bool required = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device)[0] > 0;
  refuse_program(fmt::format(
      "the device refuses {} with {} work-items{}: {}. A group may have {}, and at most {}; {}",
      launch.kernel, extent_text(launch.global_for(rig.job.size)),
      launch.local.empty() ? "" : " in groups of " + extent_text(launch.local), why,
      kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device),
      fmt::join(device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>(), "x"),
      required ? "lower its reqd_work_group_size"
               : fmt::format("write --grid {}=GLOBAL/LOCAL within that", launch.kernel)));
}

void run_alone(const Rig& rig, const Launches& launches, std::size_t index) {
  const Launch& launch = rig.job.program.launches[index];
  const cl::Kernel& kernel = launches.kernel(index);
  const cl::Device& device = rig.cl->device();
  const cl_ulong local_bytes = kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device);
  if (const cl_ulong most = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(); local_bytes > most) {
    refuse_program(fmt::format("{} needs {} bytes of local memory, and the device has {}",
                               launch.kernel, local_bytes, most));
  }
  if (std::accumulate(launch.local.begin(), launch.local.end(), 1.0, std::multiplies()) >
      static_cast<double>(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()))
    refuse_launch(rig, launch, kernel, "the group is too large");
  cl::Event event;
  try {
    launches.enqueue(index, rig.queue(0), &event);
  } catch (const cl::Error& error) {
    if (error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY)
      throw;
    refuse_launch(rig, launch, kernel, cl_failure(error.what(), error.err()));
  }
  // A GPU reports a bad address with a code that would pass for a lack of memory.
  const cl_int code = clWaitForEvents(1, &event());
  if (code == CL_SUCCESS) return;
  throw std::runtime_error(
      fmt::format("{} failed as it ran: {}", launch.kernel, cl_failure("clWaitForEvents", code)));
}

// How many bytes the buffer would need, judged by its guard.
std::size_t bytes_written(const Rig& rig, const cl::Memory& buffer, std::size_t bytes) {
  constexpr auto kUntouched = static_cast<char>(kPoison);
  std::string guard(buffer.getInfo<CL_MEM_SIZE>() - bytes, kUntouched);
  if (guard.empty()) return bytes;
  rig.queue(0).enqueueReadBuffer(as_buffer(buffer), CL_TRUE, bytes, guard.size(), guard.data());
  return bytes + (guard.find_last_not_of(kUntouched) + 1);
}

void require_within(const Rig& rig, const Launch& launch, const Parameter& parameter,
                    const cl::Memory& buffer) {
  const Job& job = rig.job;
  const std::size_t bytes = job.program.bytes_of(parameter, job.format, job.size);
  const std::size_t written = bytes_written(rig, buffer, bytes);
  if (written == bytes) return;
  refuse_program(fmt::format(
      "on a {}x{} {} frame, {} writes past the {} bytes of `{} {}`; {}", job.size.width,
      job.size.height, job.format.name, launch.kernel, bytes, parameter.type, parameter.name,
      parameter.role == Parameter::kOwn
          ? fmt::format("write --arg {}={}KB or more, or give it fewer work-items with --grid",
                        parameter.name, (written + 1023) / 1024)
          : "choose the --format that it is written for, or a --size or --grid that it stays in"));
}

void rehearse_frame(const Rig& rig, Heartbeat& heartbeat, const Forms& reference,
                    const Image& pixels, std::size_t guard_bytes) {
  const Program& program = rig.job.program;
  heartbeat.enter("set-up");
  const Forms frame = forms_of(rig, Parameter::kFrame, pixels.bytes, guard_bytes);
  const Forms outputs = forms_of(rig, Parameter::kOutput, pixels.bytes, guard_bytes);
  Launches launches(rig, reference, guard_bytes);
  launches.set_objects(frame, outputs.of(program.takes(Parameter::kOutput, true)));
  for (std::size_t index = 0; index < program.launches.size(); ++index) {
    const Launch& launch = program.launches[index];
    heartbeat.enter(fmt::format("a plain run of the kernel {}", launch.kernel));
    run_alone(rig, launches, index);
    for (const Parameter& parameter : launch.parameters) {
      if (guard_bytes == 0 || parameter.kind != Parameter::kGlobal || !parameter.writable ||
          parameter.role == Parameter::kReference)
        continue;
      require_within(rig, launch, parameter,
                     parameter.role == Parameter::kOwn     ? launches.own().at(parameter.name)
                     : parameter.role == Parameter::kFrame ? frame.buffer
                                                           : outputs.buffer);
    }
  }
}

}  // namespace

void rehearse_kernel(WorkerState& worker, const Task& task) {
  // For a `process` this is all: its plain runs give the oracle its answers.
  const Oracle& oracle = worker.prepare(task);
  const Job& job = oracle.job();
  if (!job.runs_program()) return;
  Trace trace;
  const Rig rig{
      .job = job, .rows = {0, job.size.height}, .cl = &worker.cl(Route::kHost), .trace = &trace};
  for (const Launch& launch : job.program.launches) require_memory(rig.cl->device(), launch);
  const Forms reference = forms_of(rig, Parameter::kReference, oracle.scene().reference().bytes);
  // Room for a float4 in each pixel. The later frames have none, as on a route.
  const std::size_t guard_bytes = std::clamp<std::size_t>(16 * job.size.pixels(), 1 << 20, 1 << 27);
  for (int frame = 0; frame < oracle.frames(); ++frame) {
    rehearse_frame(rig, worker.heartbeat(), reference,
                   oracle.scene().frame(oracle.variation(frame)), frame == 0 ? guard_bytes : 0);
  }
}

}  // namespace glclbench
