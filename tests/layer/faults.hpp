// When the fault strikes, and what it does.
#pragma once

#include <cstddef>
#include <variant>

#include "tests/layer/state.hpp"

namespace glclbench::layer {

// The call at which a fault might strike.
struct Site {
  // Something that leads to the platform.
  std::variant<cl_platform_id, cl_device_id, cl_context, cl_command_queue> owner;
  // The shared object in use, for `format=` and `width=`.
  const Shared* shared = nullptr;
  // The object whose calls `after=` and `count=` count. Null counts those of the process.
  cl_mem counted = nullptr;
  // The size of the transfer or allocation, for `min-bytes=`.
  std::size_t bytes = 0;
};

// An acquire or release of the object.
inline Site site_of(const Shared& shared) {
  return {shared.context, &shared, shared.memory, shared.bytes};
}

// Whether `format=` and `width=` let the fault apply to a call on this object, or on none.
bool fault_selects(const Shared* shared);

// Whether a fault of this kind strikes now. Counts the call if it matches.
bool strikes(FaultKind kind, const Site& site);

// Drivers reuse addresses, so a new object must not inherit an old one's history.
void forget_history(cl_mem memory);

[[noreturn]] void crash(int signal);
[[noreturn]] void hang();
[[noreturn]] void babble();

// Starts a process that keeps all of this one's descriptors open, if the `helper` option asks.
void fork_helper();

}  // namespace glclbench::layer
