// The signals that stop a run.
#pragma once

namespace glclbench {

// From here on Ctrl-C, SIGTERM and SIGHUP do not end the process; they make interrupted() true.
void hold_interrupts();
bool interrupted();

enum class Wait { kReadable, kTimeout, kInterrupted };
Wait wait_for_input(int fd, double seconds);

}  // namespace glclbench
