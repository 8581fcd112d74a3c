#include "gpu/es.hpp"

#include <fmt/format.h>

#include <cstring>
#include <vector>

#include "gpu/errors.hpp"

namespace glclbench::es {
namespace {

bool has_16_bit_fractions(const Format& format) {
  return format.channel_bytes == 2 && !format.floats;
}

// A cube's face is a 2D image with a target of its own.
GLenum image_target(const Texture& texture, int layer) {
  return texture.target() == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer
                                                 : texture.target();
}

bool is_deep(GLenum target) { return target == GL_TEXTURE_2D_ARRAY || target == GL_TEXTURE_3D; }

void upload(const Texture& texture, const Part& part, const GlFormat& gl, const void* source) {
  glBindTexture(texture.target(), texture.id());
  if (is_deep(texture.target())) {
    glTexSubImage3D(texture.target(), part.level, 0, part.rows.first, part.layer, part.width,
                    part.rows.count, 1, gl.layout, gl.type, source);
  } else {
    glTexSubImage2D(image_target(texture, part.layer), part.level, 0, part.rows.first, part.width,
                    part.rows.count, gl.layout, gl.type, source);
  }
}

}  // namespace

// `precise` matters only to 24-bit depths.
const char* const kShaderHead = R"(#version 310 es
#ifdef GL_NV_image_formats
#extension GL_NV_image_formats : enable
#endif
#ifdef GL_EXT_gpu_shader5
#extension GL_EXT_gpu_shader5 : enable
#else
#define precise
#endif
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp usampler2D;
precision highp usampler3D;
precision highp uimage2D;
precision highp uimage3D;
)";

void require(bool has, std::string_view extension, std::string_view purpose) {
  if (has) return;
  throw Unsupported(fmt::format("this OpenGL ES lacks {}, which {} needs", extension, purpose));
}

GlObject buffer(std::size_t bytes, GLbitfield flags, const void* data) {
  if ((flags & GL_MAP_PERSISTENT_BIT) != 0) {
    require(GLAD_GL_EXT_buffer_storage != 0, "GL_EXT_buffer_storage", "a buffer that stays mapped");
  }
  GlObject made = GlObject::create(glGenBuffers, glDeleteBuffers);
  const BoundBuffer bound(made);
  if (GLAD_GL_EXT_buffer_storage != 0) {
    glBufferStorageEXT(bound.target, bytes, data, flags);
  } else {
    const GLenum usage = (flags & GL_MAP_READ_BIT) != 0    ? GL_STREAM_READ
                         : (flags & GL_MAP_WRITE_BIT) != 0 ? GL_STREAM_DRAW
                                                           : GL_STATIC_COPY;
    glBufferData(bound.target, bytes, data, usage);
  }
  check_gl("making a buffer");
  return made;
}

void fill_buffer(const GlObject& buffer, std::uint8_t byte) {
  GLint64 bytes = 0;
  glGetBufferParameteri64v(BoundBuffer(buffer).target, GL_BUFFER_SIZE, &bytes);
  const std::vector<std::uint8_t> content(bytes, byte);
  copy_buffer(gl_buffer(content.size(), 0, content.data()), buffer, content.size());
}

bool has_views() { return GLAD_GL_OES_texture_view != 0 || GLAD_GL_EXT_texture_view != 0; }

// The views' specifications leave out the formats of GL_EXT_texture_norm16.
bool has_raw_view(const Format& format, GLenum raw) {
  const bool storable = raw == GL_R32UI || raw == GL_RGBA32UI || GLAD_GL_NV_image_formats != 0;
  return has_views() && storable && !has_16_bit_fractions(format);
}

void require_surface(const Surface& surface) {
  const Format& format = surface.format;
  if (surface.kind == TextureKind::kRectangle) {
    throw Unsupported("OpenGL ES has no rectangle textures; use --texture 2d", Cause::kImpossible);
  }
  if (has_16_bit_fractions(format)) {
    require(GLAD_GL_EXT_texture_norm16 != 0, "GL_EXT_texture_norm16", format.name);
  }
  if (format.floats && !format.depth) {
    require(GLAD_GL_EXT_color_buffer_float != 0, "GL_EXT_color_buffer_float", format.name);
  }
  if (format.depth && format.packed()) {
    require(GLAD_GL_EXT_gpu_shader5 != 0, "GL_EXT_gpu_shader5", format.name);
  }
  // Without these a draw would encode the stored values, and a shader would decode them.
  if (format.srgb) {
    require(GLAD_GL_EXT_sRGB_write_control != 0, "GL_EXT_sRGB_write_control", format.name);
    require(has_views(), "GL_OES_texture_view", format.name);
  }
}

void require_views() {
  require(has_views(), "GL_OES_texture_view", "a shader's view of this texture");
}

// glReadPixels must give four channels of the texture's own kind, and one layout that the driver
// chooses.
void require_readable(const Texture& texture) {
  const Format& format = texture.surface().format;
  const GlFormat gl = gl_format(format);
  const char* const purpose = "reading this format back";
  if (texture.framebuffer() == 0) {
    throw Unsupported(
        "OpenGL ES reads back only what it can draw into, and that is not this format");
  }
  if (format.bgra) {
    return require(GLAD_GL_EXT_read_format_bgra != 0, "GL_EXT_read_format_bgra", purpose);
  }
  if (format.depth) {
    return format.packed()
               ? require(GLAD_GL_NV_read_depth_stencil != 0, "GL_NV_read_depth_stencil", purpose)
               : require(GLAD_GL_NV_read_depth != 0, "GL_NV_read_depth", purpose);
  }
  if (gl.layout == GL_RGBA && gl.type != GL_HALF_FLOAT) return;
  GLint layout = 0;
  GLint type = 0;
  glGetIntegerv(GL_IMPLEMENTATION_COLOR_READ_FORMAT, &layout);
  glGetIntegerv(GL_IMPLEMENTATION_COLOR_READ_TYPE, &type);
  if (std::cmp_equal(layout, gl.layout) && std::cmp_equal(type, gl.type)) return;
  throw Unsupported(
      fmt::format("this OpenGL ES's glReadPixels does not give {} as it is stored", format.name));
}

GlObject texture(const Surface& surface, GLenum target, GLuint memory) {
  require_surface(surface);
  const auto [width, height] = surface.level_size(0);
  const GLenum format = gl_format(surface.format).internal;
  if (target == GL_RENDERBUFFER) {
    GlObject made = GlObject::create(glGenRenderbuffers, glDeleteRenderbuffers);
    glBindRenderbuffer(target, made.id());
    glRenderbufferStorage(target, format, width, height);
    check_gl("glRenderbufferStorage");
    return made;
  }
  GlObject made = GlObject::create(glGenTextures, glDeleteTextures);
  glBindTexture(target, made.id());
  const int layers = surface.info().layers;
  if (target == GL_TEXTURE_2D_MULTISAMPLE) {
    glTexStorage2DMultisample(target, kSamples, format, width, height, GL_TRUE);
  } else if (memory != 0 && is_deep(target)) {
    glTexStorageMem3DEXT(target, 1, format, width, height, layers, memory, 0);
  } else if (memory != 0) {
    glTexStorageMem2DEXT(target, surface.levels(), format, width, height, memory, 0);
  } else if (is_deep(target)) {
    glTexStorage3D(target, 1, format, width, height, layers);
  } else {
    glTexStorage2D(target, surface.levels(), format, width, height);
  }
  check_gl(memory != 0 ? "glTexStorageMem" : "glTexStorage");
  return made;
}

GlObject framebuffer(const Texture& texture, GLenum attachment) {
  GlObject made = GlObject::create(glGenFramebuffers, glDeleteFramebuffers);
  glBindFramebuffer(GL_FRAMEBUFFER, made.id());
  const TextureKindInfo& kind = texture.surface().info();
  if (texture.target() == GL_RENDERBUFFER) {
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, texture.id());
  } else if (is_deep(texture.target())) {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, texture.id(), 0, kind.layer);
  } else {
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, image_target(texture, kind.layer),
                           texture.id(), kind.level);
  }
  if (texture.surface().format.depth) {
    constexpr GLenum kNone = GL_NONE;
    glDrawBuffers(1, &kNone);
    glReadBuffer(kNone);
  }
  const bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  return complete ? std::move(made) : GlObject();
}

void write(const Texture& texture, const Part& part, const void* source) {
  const Format& format = texture.surface().format;
  if (format.bgra) throw Unsupported("OpenGL ES cannot upload BGRA bytes into an RGBA texture");
  upload(texture, part, gl_format(format), source);
}

// The pixel's channels are all alike, so their order does not matter.
void clear(const Texture& texture, const Part& part, const void* pixel) {
  const Format& format = texture.surface().format;
  Image image(format, {part.width, part.rows.count});
  for (std::size_t at = 0; at < image.bytes.size(); at += format.pixel_bytes()) {
    std::memcpy(&image.bytes[at], pixel, format.pixel_bytes());
  }
  GlFormat gl = gl_format(format);
  if (format.bgra) gl.layout = GL_RGBA;
  upload(texture, part, gl, image.bytes.data());
}

PFNGLTEXTUREVIEWPROC view_function() {
  require_views();
  return GLAD_GL_OES_texture_view != 0 ? glTextureViewOES : glTextureViewEXT;
}

PFNGLCOPYIMAGESUBDATAPROC copy_image_function() {
  if (GLAD_GL_EXT_copy_image != 0) return glCopyImageSubDataEXT;
  require(GLAD_GL_OES_copy_image != 0, "GL_OES_copy_image", "a copy of a renderbuffer");
  return glCopyImageSubDataOES;
}

}  // namespace glclbench::es
