// Points in GL's commands for which an OpenCL queue can wait, so that the host need not.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "gpu/cl_context.hpp"

namespace glclbench {

// Enqueues the wait, or adds to the events that the next acquire must be given. Call it once, on
// any thread with a GL context, and keep it until the work behind it is done.
using QueueWait = std::function<void(const cl::CommandQueue&, std::vector<cl::Event>& for_acquire)>;

struct QueueFence {
  std::string_view name;
  bool needs_acquire = true;         // no other command may wait for its event
  std::function<QueueWait()> place;  // marks the commands so far, and sends them to the device
};

// Those that the current GL context and `cl` both offer.
std::vector<QueueFence> queue_fences(const ClContext& cl);

// Each system's half of gpu/ has this.
std::vector<QueueFence> egl_queue_fences(const ClContext& cl);

}  // namespace glclbench
