// To judge by its timings, NVIDIA's GL alternates between two copy engines, and OpenCL uploads with
// one of them. A loop of fenced readbacks stays with the engine that it starts on, which depends on
// all that GL has copied before. On OpenCL's engine, readback and upload can only take turns. No
// API tells or sets this.
#pragma once

#include <functional>

#include "strategies/strategy.hpp"

namespace glclbench {

// The choice of a copy engine and the early switch have been measured to help there, and only
// there.
bool on_nvidia(const Rig& rig);

// With frames in flight, one's readback into a pixel buffer can overlap another's upload.
void tune_overlap(const Rig& rig, const FrameTimer& frame_us);

// One readback without a fence, large enough for a copy engine, moves GL on to the other.
void change_copy_engine();

// Times frames on both engines, and leaves GL on the faster. Returns its time.
double choose_copy_engine(const FrameTimer& frame_us,
                          const std::function<void()>& change = change_copy_engine);

}  // namespace glclbench
