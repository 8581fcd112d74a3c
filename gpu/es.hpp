// What OpenGL ES 3.1 does in another way than OpenGL 4.5: it changes an object only while that is
// bound, and it has many things only as extensions. For gpu/'s own use.
#pragma once

#include "gpu/texture.hpp"

namespace glclbench::es {

// Throws Unsupported, with the extension's name, unless `has`.
void require(bool has, std::string_view extension, std::string_view purpose);

GlObject buffer(std::size_t bytes, GLbitfield flags, const void* data);
void fill_buffer(const GlObject& buffer, std::uint8_t byte);

// Whether a texture of that format can be sampled and stored through a view with the format `raw`.
bool has_raw_view(const Format& format, GLenum raw);
bool has_views();

// These throw Unsupported for what this ES lacks.
void require_surface(const Surface& surface);
void require_views();
void require_readable(const Texture& texture);  // its framebuffer is bound

// Storage for a new object. With `memory`, it is that imported memory object.
GlObject texture(const Surface& surface, GLenum target, GLuint memory);
GlObject framebuffer(const Texture& texture, GLenum attachment);

// Whole rows, `width` pixels long, of one level and layer.
struct Part {
  int level = 0, layer = 0, width = 0;
  Rows rows;
};
void write(const Texture& texture, const Part& part, const void* source);
void clear(const Texture& texture, const Part& part, const void* pixel);

PFNGLTEXTUREVIEWPROC view_function();
PFNGLCOPYIMAGESUBDATAPROC copy_image_function();

// What a shader starts with.
extern const char* const kShaderHead;

}  // namespace glclbench::es
