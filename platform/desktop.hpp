// What a desktop asks of a program that works for minutes without its user.
#pragma once

namespace glclbench {

// Keeps the machine from sleeping for want of input, until the calling thread ends.
void keep_awake();

// Serves the hidden windows of the calling thread. Other programs wait for their answers.
void answer_window_messages();

}  // namespace glclbench
