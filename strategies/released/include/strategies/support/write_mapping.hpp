// A shim: see strategies/released/README.md.
#pragma once

#include "strategies/support/buffer_mapping.hpp"

namespace glclbench {

using WriteMapping = BufferMapping;

}  // namespace glclbench
