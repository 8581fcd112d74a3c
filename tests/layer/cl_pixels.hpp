// The content of the driver's objects that stand for GL objects. Every call blocks.
#pragma once

#include <cstddef>
#include <vector>

#include "tests/layer/calls.hpp"

namespace glclbench::layer {

cl_int read_from_cl(const Command& command, const Shared& shared, std::vector<std::byte>& content);
cl_int write_to_cl(const Command& command, const Shared& shared,
                   const std::vector<std::byte>& content);

// Before and after a kernel, for an image that has a twin.
cl_int fill_twin(const Command& command, const Shared& shared);
cl_int store_twin(const Command& command, const Shared& shared);

}  // namespace glclbench::layer
