// A worker's contexts, and what it keeps from one request to the next.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "bench/measuring/protocol/messages.hpp"
#include "bench/measuring/scene/oracle.hpp"
#include "bench/measuring/worker/heartbeat.hpp"
#include "bench/measuring/worker/load.hpp"
#include "bench/measuring/worker/renderer.hpp"
#include "strategies/strategy.hpp"

namespace glclbench {

struct UserImages {
  Image input, reference;
};

class WorkerState {
 public:
  // `images` may be null; it must outlive the worker.
  WorkerState(const WorkerDrivers& drivers, Heartbeat& heartbeat, const UserImages* images);

  [[nodiscard]] const WorkerDrivers& drivers() const { return drivers_; }
  [[nodiscard]] const GlContext& gl() const { return *gl_; }
  Heartbeat& heartbeat() { return heartbeat_; }
  Shaders& shaders() { return shaders_; }

  // Made on first use. Routes that do not share get a plain context, as an application's would be.
  ClContext& cl(Route route, int device = 0);

  // Makes the task's scene the current one. Throws Unsupported if the machine cannot hold it.
  const Oracle& prepare(const Task& task);
  [[nodiscard]] const Renderer& renderer() const { return *renderer_; }
  // The task's rendering load, if it has one.
  void issue_load() const {
    if (load_) load_->issue();
  }

  // What the CPU reference found for the current task. Another process can adopt it for a task
  // with the same frames_of(), and so spare itself the work.
  [[nodiscard]] std::string solved() const;
  void adopt_solved(const Task& task, const std::string& solved);

  // A trivial dispatch, which reads `returned` if there is one.
  void issue_closing_dispatch(const Texture* returned = nullptr) const;
  void closing_dispatch() const {
    issue_closing_dispatch();
    glFinish();
  }

  // Waits for all that GL and OpenCL have been given, whether or not it succeeds.
  void finish();

  // For outputs that are being checked; kept because fresh pages are slow.
  std::vector<std::byte>& scratch() { return scratch_; }

  // Spent on building programs so far.
  [[nodiscard]] double build_microseconds() const;

 private:
  const Scene& scene_for(const Task& task, const Job& job);
  const Oracle& solve(const Task& task, const Scene& scene, const Job& job);

  WorkerDrivers drivers_;
  Heartbeat& heartbeat_;
  const UserImages* images_;
  // Destroyed from the bottom up: GL's objects, then the CL contexts, then the GL context.
  std::unique_ptr<GlContext> gl_;
  std::map<std::pair<int, bool>, ClContext> contexts_;
  Shaders shaders_;
  GlObject dispatch_counter_;
  GLuint closing_program_ = 0, reading_program_ = 0;
  Task current_;
  std::vector<std::byte> scratch_;
  std::optional<Scene> scene_;
  std::optional<Renderer> renderer_;
  std::optional<Load> load_;
  std::optional<Oracle> oracle_;
  std::pair<Case, std::vector<SolvedFrame>> solved_;  // by frames_of()
  std::uint32_t solved_seed_ = 0;
};

}  // namespace glclbench
