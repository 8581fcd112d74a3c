#include "platform/desktop.hpp"

#include "platform/windows/win32.hpp"

namespace glclbench {

// The display too: a laptop with Modern Standby suspends programs once its screen is off.
void keep_awake() {
  SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED);
}

void answer_window_messages() {
  for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) DispatchMessageW(&message);
}

}  // namespace glclbench
