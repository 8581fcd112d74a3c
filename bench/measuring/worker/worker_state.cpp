#include "bench/measuring/worker/worker_state.hpp"

#include "bench/measuring/images/images.hpp"
#include "bench/measuring/worker/capacity.hpp"
#include "gpu/cl_devices.hpp"

namespace glclbench {
namespace {

// OpenCL's drivers are loaded first: one that brings its own LLVM may otherwise bind to GL's.
std::unique_ptr<GlContext> open_drivers(const WorkerDrivers& drivers) {
  std::vector<std::string> libraries;
  for (const ClDevice& device : drivers.cl) libraries.push_back(device.library);
  load_cl_drivers(libraries);
  for (const ClDevice& device : drivers.cl) find_cl_device(device);
  return GlContext::create(drivers.gl);
}

}  // namespace

WorkerState::WorkerState(const WorkerDrivers& drivers, Heartbeat& heartbeat,
                         const UserImages* images)
    : drivers_(drivers),
      heartbeat_(heartbeat),
      images_(images),
      gl_(open_drivers(drivers)),
      shaders_(gl_->device()),
      tick_program_(
          gl_program({{GL_COMPUTE_SHADER, "#version 450 core\n" + joined_kernels({"tick.comp"})}})),
      tick_counter_(gl_buffer(sizeof(GLuint))) {
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 3, tick_counter_.id());
}

ClContext& WorkerState::cl(Route route, int device) {
  const bool sharing = route == Route::kSharing;
  return contexts_
      .try_emplace({device, sharing}, drivers_.cl.at(device), sharing ? gl_.get() : nullptr)
      .first->second;
}

const Oracle& WorkerState::prepare(const Task& task) {
  const Job job = make_job(task.workload, task.format, task.size(), task.threshold.value_or(0));
  const bool same_programs = task.format == current_.format && task.workload == current_.workload;
  const bool same_scene = renderer_ && task.format == current_.format &&
                          task.size() == current_.size() && task.seed == current_.seed;
  const int frames = cycle_length(task.frames_in_flight());
  if (!same_scene || !same_programs || task.threshold != current_.threshold) oracle_.reset();
  if (!same_scene || !same_programs) renderer_.reset();
  if (!same_scene) {
    scene_.reset();
    scratch_ = std::vector<std::byte>();
  }
  if (!same_programs) {
    // Programs are large on CPU drivers, and a sweep does not come back to a format and workload.
    shaders_.forget_programs();
    for (auto& [key, context] : contexts_) context.forget_programs();
  }
  current_ = task;
  release_free_memory();
  require_capacity(job, task.frames_in_flight(), drivers_, gl_->device());

  if (!scene_ && images_ != nullptr) {
    scene_.emplace(converted(images_->input, job.format), converted(images_->reference, job.format),
                   task.seed);
  } else if (!scene_) {
    scene_.emplace(job.format, job.size, task.seed);
  }
  if (!renderer_) renderer_.emplace(*scene_, shaders_);
  if (!oracle_ || oracle_->frames() != frames) {
    heartbeat_.enter("CPU reference");
    oracle_.emplace(*scene_, job, frames, [this] { heartbeat_.beat(); });
  }
  return *oracle_;
}

void WorkerState::tick() {
  glUseProgram(tick_program_.id());
  glDispatchCompute(1, 1, 1);
  glFinish();
}

void WorkerState::finish() {
  glFinish();
  for (const auto& [key, context] : contexts_) context.finish();
}

double WorkerState::build_microseconds() const {
  std::chrono::steady_clock::duration total = shaders_.build_time();
  for (const auto& [key, context] : contexts_) total += context.build_time();
  return in_microseconds(total);
}

}  // namespace glclbench
