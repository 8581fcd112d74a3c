#include "strategies/support/trace.hpp"

#include <algorithm>
#include <stdexcept>

#include "gpu/cl_context.hpp"

namespace glclbench {

StageId::StageId(const char* name) {
  const std::optional<Stage> stage = stage_named(name);
  if (!stage) throw std::out_of_range("a strategy names the unknown stage " + std::string(name));
  value = *stage;
}

void Trace::open(StageId stage) {
  if (!on_) return;
  open_stage_ = stage.value;
  opened_ = std::chrono::steady_clock::now();
}

void Trace::close() {
  if (!open_stage_) return;
  spans_.push_back({*open_stage_, in_microseconds(std::chrono::steady_clock::now() - opened_)});
  open_stage_.reset();
}

bool Trace::under_way(const cl::Event& event) {
  return event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE;
}

std::vector<cl::Event> Trace::unfinished_before(Stage stage) const {
  std::vector<cl::Event> events;
  if (!info_of(stage).in_call) return events;
  for (const Span& span : spans_) {
    if (span.event() == nullptr || info_of(span.stage).in_call) continue;
    if (under_way(span.event)) events.push_back(span.event);
  }
  return events;
}

StageTimes Trace::take() {
  StageTimes stages;
  check_us_ = 0;
  for (const Span& span : std::exchange(spans_, {})) {
    if (span.check) {
      check_us_ += device_microseconds(span.event).value_or(0);
      continue;
    }
    const std::string name(info_of(span.stage).name);
    const bool enqueued = span.event() != nullptr;
    std::optional<double> time = enqueued ? device_microseconds(span.event) : std::nullopt;
    if (span.timer) time = span.timer->microseconds();
    // A release that blocks waits for the kernel, whose time has a stage of its own.
    double host_us = span.host_us;
    for (const cl::Event& event : span.outlasted) host_us -= device_microseconds(event).value_or(0);
    if (!enqueued || info_of(span.stage).in_call) time = std::max(time.value_or(0), host_us);
    const auto known = std::find_if(stages.begin(), stages.end(),
                                    [&](const auto& stage) { return stage.first == name; });
    if (known == stages.end()) {
      stages.emplace_back(name, time);
    } else {
      // A sum with an unknown part is unknown.
      known->second = known->second && time ? std::optional(*known->second + *time) : std::nullopt;
    }
  }
  return stages;
}

}  // namespace glclbench
