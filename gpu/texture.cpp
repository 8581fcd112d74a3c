#include "gpu/texture.hpp"

#include <fmt/format.h>

#include "gpu/errors.hpp"

namespace glclbench {
namespace {

// The default filter wants mipmaps. Without them the texture is incomplete, and cannot be shared.
void make_complete(GLuint texture) {
  glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

}  // namespace

GlFormat gl_format(const Format& format) {
  if (format.channel_bytes == 4) return {GL_RGBA32F, GL_RGBA, GL_FLOAT, GL_RGBA32UI};
  if (format.floats) return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, GL_RG32UI};
  if (format.channel_bytes == 2) return {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, GL_RG32UI};
  if (format.channels == 1) return {GL_R8, GL_RED, GL_UNSIGNED_BYTE, GL_R8UI};
  if (format.channels == 3) return {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, GL_NONE};
  if (format.srgb) return {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_R32UI};
  return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_R32UI};
}

Texture::Texture(const Format& format, Size size, GLuint memory)
    : format_(format),
      size_(size),
      texture_(GlObject::create(
          [](GLsizei count, GLuint* ids) { glCreateTextures(GL_TEXTURE_2D, count, ids); },
          glDeleteTextures)) {
  const GlFormat gl = gl_format(format);
  if (memory != 0) {
    glTextureStorageMem2DEXT(id(), 1, gl.internal, size.width, size.height, memory, 0);
  } else {
    glTextureStorage2D(id(), 1, gl.internal, size.width, size.height);
  }
  check_gl(memory != 0 ? "glTextureStorageMem2DEXT" : "glTextureStorage2D");
  make_complete(id());
  if (gl.raw != GL_NONE) {
    view_ = GlObject::create(glGenTextures, glDeleteTextures);
    glTextureView(view_.id(), GL_TEXTURE_2D, id(), gl.raw, 0, 1, 0, 1);
    make_complete(view_.id());
    check_gl("glTextureView");
  }
  framebuffer_ = GlObject::create(glCreateFramebuffers, glDeleteFramebuffers);
  glNamedFramebufferTexture(framebuffer_.id(), GL_COLOR_ATTACHMENT0, id(), 0);
  if (glCheckNamedFramebufferStatus(framebuffer_.id(), GL_READ_FRAMEBUFFER) !=
      GL_FRAMEBUFFER_COMPLETE) {
    framebuffer_ = {};
  }
}

// Into host memory, NVIDIA's glReadPixels is several times as fast as its glGetTextureSubImage.
void Texture::read(Rows rows, void* destination) const {
  if (framebuffer_.id() == 0) return get_rows(rows, destination);
  const GlFormat gl = gl_format(format_);
  // Bound for drawing too: without a complete draw framebuffer, as in an EGL context that has no
  // surface, that driver takes a path that moves a few megabytes a second.
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  glReadPixels(0, rows.first, size_.width, rows.count, gl.layout, gl.type, destination);
}

// Into a buffer the two calls are equally fast, and this one needs no framebuffer.
void Texture::read_into(Rows rows, const GlObject& buffer, std::size_t offset) const {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer.id());
  get_rows(rows, reinterpret_cast<void*>(offset));  // NOLINT(performance-no-int-to-ptr): GL's way
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void Texture::get_rows(Rows rows, void* destination) const {
  const GlFormat gl = gl_format(format_);
  const std::size_t bytes = Size{size_.width, rows.count}.pixels() * format_.pixel_bytes();
  glGetTextureSubImage(id(), 0, 0, rows.first, 0, size_.width, rows.count, 1, gl.layout, gl.type,
                       static_cast<GLsizei>(bytes), destination);
}

}  // namespace glclbench
