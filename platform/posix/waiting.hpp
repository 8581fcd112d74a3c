#pragma once

#include "platform/interrupts.hpp"

namespace glclbench {

Wait wait_for_input(int fd, double seconds);

}  // namespace glclbench
