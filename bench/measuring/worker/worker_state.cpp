#include "bench/measuring/worker/worker_state.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/measuring/images/images.hpp"
#include "bench/measuring/worker/capacity.hpp"
#include "bench/measuring/worker/extreme_values.hpp"
#include "bench/measuring/worker/task.hpp"
#include "bench/measuring/worker/user_kernel.hpp"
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
      dispatch_counter_(gl_buffer(sizeof(GLuint))) {
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 3, dispatch_counter_.id());
}

ClContext& WorkerState::cl(Route route, int device) {
  const bool sharing = route == Route::kSharing;
  if (const auto found = contexts_.find({device, sharing}); found != contexts_.end()) {
    return found->second;
  }
  const std::string stage = heartbeat_.stage();
  heartbeat_.enter("creating a CL context", sharing ? Phase::kSharingContext : Phase::kClContext);
  ClContext& made =
      contexts_
          .try_emplace({device, sharing}, drivers_.cl.at(device), sharing ? gl_.get() : nullptr)
          .first->second;
  heartbeat_.enter(stage);
  return made;
}

const Oracle& WorkerState::prepare(const Task& task) {
  const Job job = job_for(task);
  // Each thing is kept while all that it was made from stays the same.
  const bool same_programs = task.format == current_.format && task.workload == current_.workload;
  const bool same_scene = task.format == current_.format && task.size() == current_.size() &&
                          task.seed == current_.seed && task.drawn() == current_.drawn();
  const bool same_rendering = same_scene && same_programs && task.texture == current_.texture;
  oracle_.reset();
  if (!same_rendering || task.render_time_us != current_.render_time_us) load_.reset();
  if (!same_rendering) renderer_.reset();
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
  if (!same_scene || !same_programs) release_free_memory();
  require_capacity(task, drivers_, gl_->device());

  closing_program_ = shaders_.program(joined_kernels({"closing.comp"}));
  if (job.round_trip) {
    const bool viewed = gl_format(job.output_format()).raw != GL_NONE;
    reading_program_ =
        shaders_.program(fmt::format("#define READS {}sampler2D\n", viewed ? "u" : "") +
                         joined_kernels({"closing.comp"}));
  }
  const Scene& scene = scene_for(task, job);
  const Renderer& renderer =
      renderer_ ? *renderer_ : renderer_.emplace(scene, job.surface(), shaders_);
  require_extremes_kept(job, scene, renderer);
  if (task.render_time_us && !load_) {
    heartbeat_.enter("calibrating the load");
    const Texture texture(job.surface());
    load_.emplace(shaders_, *task.render_time_us, [&] {
      renderer.render(scene.variation(1), texture);
      heartbeat_.beat();
    });
  }
  return solve(task, scene, job);
}

const Scene& WorkerState::scene_for(const Task& task, const Job& job) {
  if (scene_) return *scene_;
  if (images_ == nullptr || images_->input.size != job.size) {
    return scene_.emplace(job.format, job.size, task.seed, task.drawn());
  }
  return scene_.emplace(converted(images_->input, job.format),
                        converted(images_->reference, job.format), task.seed, task.drawn());
}

const Oracle& WorkerState::solve(const Task& task, const Scene& scene, const Job& job) {
  Oracle::Sources sources{.progress = [this] { heartbeat_.beat(); }};
  if (solved_.first == frames_of(task) && solved_seed_ == task.seed) sources.known = solved_.second;
  const bool untried_kernel = job.workload.from_user() && sources.known.empty();
  if (job.workload.from_user()) sources.reference = plain_run(scene, job, cl(Route::kHost));
  heartbeat_.enter(job.workload.from_user() ? "a plain run of the kernel" : "CPU reference");
  const Oracle& oracle =
      oracle_.emplace(scene, job, cycle_length(task.frames_in_flight()), std::move(sources));
  if (untried_kernel) require_steady_kernel(oracle);
  solved_ = {frames_of(task), oracle.solved()};
  solved_seed_ = task.seed;
  return oracle;
}

// Both ends are the same program, so the frames travel as their bytes. What a user's kernel gave
// holds for one device only, and stays here.
std::string WorkerState::solved() const {
  if (current_.kernel) return "";
  return {reinterpret_cast<const char*>(solved_.second.data()),
          solved_.second.size() * sizeof(SolvedFrame)};
}

void WorkerState::adopt_solved(const Task& task, const std::string& solved) {
  static_assert(std::is_trivially_copyable_v<SolvedFrame>);
  if (solved.empty()) return;
  solved_ = {frames_of(task), std::vector<SolvedFrame>(solved.size() / sizeof(SolvedFrame))};
  solved_seed_ = task.seed;
  std::copy(solved.begin(), solved.end(), reinterpret_cast<char*>(solved_.second.data()));
}

void WorkerState::issue_closing_dispatch(const Texture* returned) const {
  glUseProgram(returned != nullptr ? reading_program_ : closing_program_);
  if (returned != nullptr) returned->bind_sampled(0);
  glDispatchCompute(1, 1, 1);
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
