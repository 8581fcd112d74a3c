#include "platform/desktop.hpp"

namespace glclbench {

// No system call does this. A repetition that a suspend interrupts starts again.
void keep_awake() {}

// No X client waits for a window that is not shown.
void answer_window_messages() {}

}  // namespace glclbench
