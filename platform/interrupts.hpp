// The signals that stop a run, and waiting that they can end.
#pragma once

#include <chrono>
#include <functional>
#include <string_view>

namespace glclbench {

// From here on Ctrl-C, SIGTERM and SIGHUP do not end the process; they make interrupted() true.
void hold_interrupts();
bool interrupted();

enum class Wait { kReadable, kTimeout, kInterrupted };

// Time in which this process was paused does not count towards `seconds`. `awake` is called at
// least ten times in each second that does.
Wait wait_for_input(
    int fd, double seconds, const std::function<void()>& awake = [] {});

// Unlike std::chrono::steady_clock, this goes on while the machine is suspended.
std::chrono::duration<double> time_since_boot();

// As write_all(), for a reader that may take its time. Once interrupted, it gives a reader that
// takes nothing one second, and then fails with EINTR.
bool write_to_reader(int fd, std::string_view content);

}  // namespace glclbench
