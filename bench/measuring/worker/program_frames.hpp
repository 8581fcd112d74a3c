// The frames of a user's program that are not for timing: they fetch its result, and time its
// check.
#pragma once

#include <string>
#include <vector>

#include "bench/measuring/worker/frame_loop.hpp"

namespace glclbench {

// The sum and the largest of what the kernels make of the first frame, on this route.
AnswerRecord program_answer(FrameLoop& loop);

// What the check adds to a frame on the device; 0 for any other workload, or if the driver does not
// tell.
double check_time_us(FrameLoop& loop, double frame_us);

// A time that had the check in it. Where the machine was slower while the check was timed, some of
// it must still be left.
double without_check(double time_us, double check_us);
void take_off_check(Repetition& result, double check_us);

// What a user's kernel of either form makes of the first frame, on the task's route: as a PNG
// or as its bytes.
void save_output(WorkerState& worker, Task task, const std::string& path, bool picture);

}  // namespace glclbench
