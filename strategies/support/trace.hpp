// Where a frame's time goes. While it is off, a trace only runs what it is given.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gpu/cl_api.hpp"
#include "gpu/gl_objects.hpp"
#include "strategies/stage.hpp"

namespace glclbench {

using StageTimes = std::vector<std::pair<std::string, std::optional<double>>>;

inline double in_microseconds(std::chrono::steady_clock::duration duration) {
  return std::chrono::duration<double, std::micro>(duration).count();
}

template <typename Work>
double microseconds_of(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return in_microseconds(std::chrono::steady_clock::now() - start);
}

// A stage, or its name.
struct StageId {
  StageId(Stage stage) : value(stage) {}
  StageId(const char* name);

  Stage value;
};

class Trace {
 public:
  [[nodiscard]] bool on() const { return on_; }
  void switch_on(bool on) { on_ = on; }

  // GL commands: their time on the device, or in the calls where a driver does the work there.
  // A flush must follow, or the closing timestamp waits for GL's next command.
  template <typename Work>
  void gl(StageId stage, Work&& work) {
    if (!on_) return work();
    GlTimer timer;
    timer.start();
    const double host_us = microseconds_of(work);
    timer.stop();
    spans_.push_back({stage.value, host_us, std::move(timer)});
  }

  // A call that returns only when its work is done.
  template <typename Work>
  void host(StageId stage, Work&& work) {
    if (!on_) return work();
    spans_.push_back({stage.value, microseconds_of(work)});
  }

  // A stage on the host's clock that ends in a later call. close() does nothing if none is open.
  void open(StageId stage);
  void close();

  // An OpenCL command, enqueued by `enqueue(cl::Event*)`. `keep` gets its event in any case.
  template <typename Enqueue>
  void cl(StageId stage, Enqueue&& enqueue, cl::Event* keep = nullptr) {
    if (!on_) return enqueue(keep);
    cl::Event event;
    std::vector<cl::Event> earlier = unfinished_before(stage.value);
    const double host_us = microseconds_of([&] { enqueue(&event); });
    std::erase_if(earlier, under_way);
    if (keep != nullptr) *keep = event;
    spans_.push_back({stage.value, host_us, std::nullopt, event, std::move(earlier)});
  }

  // An OpenCL command that only serves the benchmark's check, and belongs to no stage.
  template <typename Enqueue>
  void check(Enqueue&& enqueue) {
    cl(Stage::kKernel, enqueue);
    if (on_) spans_.back().check = true;
  }

  // The stages since the last call, with repeats added up. Waits for them to end.
  StageTimes take();
  // The device's time for the checks among which those ran; 0 if the driver does not tell.
  [[nodiscard]] double check_us() const { return check_us_; }

 private:
  struct Span {
    Stage stage;
    double host_us;
    std::optional<GlTimer> timer;
    cl::Event event;
    std::vector<cl::Event> outlasted;  // earlier commands that ended during the call
    bool check = false;
  };

  static bool under_way(const cl::Event& event);
  // Only for a stage whose time may be that of its call.
  [[nodiscard]] std::vector<cl::Event> unfinished_before(Stage stage) const;

  bool on_ = false;
  double check_us_ = 0;
  std::vector<Span> spans_;
  std::optional<Stage> open_stage_;
  std::chrono::steady_clock::time_point opened_;
};

}  // namespace glclbench
