// The steps of sharing that importing has too.
#pragma once

#include <memory>

#include "tests/layer/calls.hpp"

namespace glclbench::layer {

cl_image_desc shape_of(const Shared& shared);

// Gives an inspected object its memory in the driver, and remembers it.
cl_mem adopt(const std::shared_ptr<Shared>& shared, cl_int* error_out, void* content = nullptr);

// The two APIs hand objects over by the same rules, but each only its own.
enum class Origin { kGlSharing, kImport };
cl_int acquire_objects(Origin origin, const Command& command, cl_uint count, const cl_mem* handles);
cl_int release_objects(Origin origin, const Command& command, cl_uint count, const cl_mem* handles);

}  // namespace glclbench::layer
