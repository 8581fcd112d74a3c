// The requests that stop a run, and waiting that they can end.
#pragma once

#include <chrono>
#include <string_view>

namespace glclbench {

// From here on Ctrl-C, a request to end and a closed terminal do not end the process; they make
// interrupted() true.
void hold_interrupts();
// Waits for at most that long.
bool interrupted(double within_seconds = 0);

enum class Wait { kReadable, kTimeout, kInterrupted };

// Goes on while the machine is suspended, which std::chrono::steady_clock need not.
std::chrono::duration<double> time_since_boot();

// As write_all(), for a reader that may take its time. Once interrupted, it gives a reader that
// takes nothing one second, and then fails with EINTR.
bool write_to_reader(int fd, std::string_view content);

}  // namespace glclbench
