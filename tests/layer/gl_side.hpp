// Every call into GL. None changes GL's state, raises a GL error or consumes a pending one.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "tests/layer/state.hpp"

namespace glclbench::layer {

// Each system's system.cpp: the context.

GlContext current_gl_context();
std::string gl_renderer();

// gl_side.cpp: objects.

// Check `shared.name` against the extension's rules, and fill in the kind, size and format.
cl_int inspect_texture(Shared& shared, cl_GLenum target, cl_GLint level);
cl_int inspect_imported_texture(Shared& shared);
cl_int inspect_renderbuffer(Shared& shared);
cl_int inspect_buffer(Shared& shared);

// Aborts if the GL object is gone or has another size. Its context must be current.
void require_gl_object(const Shared& shared);

bool is_mapped_by_gl(const Shared& shared);

// Whether the address lies in a mapping of one of the current context's buffers.
bool is_in_gl_mapping(const void* address);

// False if `sync` is no sync object.
bool wait_for_gl(cl_GLsync sync);

// gl_pixels.cpp: an object's content, in tight rows, layer after layer.

std::vector<std::byte> read_from_gl(const Shared& shared);
void write_to_gl(const Shared& shared, std::span<const std::byte> content);

// What would arrive if the driver took that layer, slice, face or level for the one asked for.
std::vector<std::byte> read_other_part(const Shared& shared, int part);

}  // namespace glclbench::layer
