// Every call into GL. None changes GL's state, raises a GL error or consumes a pending one.
#pragma once

#include <cstddef>
#include <vector>

#include "tests/layer/state.hpp"

namespace glclbench::layer {

GlContext current_gl_context();

// Check `shared.name` against the extension's rules, and fill in the size and format.
cl_int inspect_texture(Shared& shared, cl_GLenum target, cl_GLint level);
cl_int inspect_buffer(Shared& shared);

// Aborts if the GL object is gone or has another size. Its context must be current.
void require_gl_object(const Shared& shared);

bool is_mapped_by_gl(const Shared& shared);

std::vector<std::byte> read_from_gl(const Shared& shared);

// False if `sync` is no sync object.
bool wait_for_gl(cl_GLsync sync);

}  // namespace glclbench::layer
