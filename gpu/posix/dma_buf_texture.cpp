// A dma-buf as a GL texture.
#include <fmt/format.h>

#include <array>
#include <cstring>
#include <memory>

#include "gpu/dma_buf.hpp"
#include "gpu/errors.hpp"
#include "gpu/posix/egl.hpp"

namespace glclbench {
namespace {

// Linux names a layout by four letters.
EGLAttrib fourcc_of(const Format& format) {
  constexpr auto kCodes = std::to_array<std::pair<GLenum, const char*>>({{GL_RGBA8, "AB24"},
                                                                         {GL_R8, "R8  "},
                                                                         {GL_RG8, "GR88"},
                                                                         {GL_R16, "R16 "},
                                                                         {GL_RGBA16, "AB48"},
                                                                         {GL_RGBA16F, "AB4H"},
                                                                         {GL_RGB10_A2, "AB30"}});
  for (const auto& [internal, letters] : kCodes) {
    if (internal != gl_format(format).internal) continue;
    std::uint32_t code = 0;
    std::memcpy(&code, letters, sizeof code);
    return code;
  }
  throw Unsupported(fmt::format("EGL imports no dma-buf as {}", format.gl_name));
}

std::shared_ptr<void> egl_image_of(const DmaBuf& memory, const Surface& surface) {
  std::vector<EGLAttrib> attributes;
  const auto add = [&](EGLAttrib key, EGLAttrib value) {
    attributes.insert(attributes.end(), {key, value});
  };
  add(EGL_WIDTH, surface.size.width);
  add(EGL_HEIGHT, surface.size.height);
  add(EGL_LINUX_DRM_FOURCC_EXT, fourcc_of(surface.format));
  add(EGL_DMA_BUF_PLANE0_FD_EXT, memory.descriptor.get());
  add(EGL_DMA_BUF_PLANE0_OFFSET_EXT, 0);
  add(EGL_DMA_BUF_PLANE0_PITCH_EXT, static_cast<EGLAttrib>(memory.pitch));
  // Zero is the linear layout. Without a modifier, the driver asks the buffer itself.
  if (has_egl_extension("EGL_EXT_image_dma_buf_import_modifiers")) {
    add(EGL_DMA_BUF_PLANE0_MODIFIER_LO_EXT, 0);
    add(EGL_DMA_BUF_PLANE0_MODIFIER_HI_EXT, 0);
  }
  attributes.push_back(EGL_NONE);
  EGLDisplay display = eglGetCurrentDisplay();
  EGLImage image =
      eglCreateImage(display, EGL_NO_CONTEXT, EGL_LINUX_DMA_BUF_EXT, nullptr, attributes.data());
  require_egl(image != EGL_NO_IMAGE, "eglCreateImage of a dma-buf");
  return {image, [display](EGLImage own) { eglDestroyImage(display, own); }};
}

}  // namespace

GlObject texture_in(const DmaBuf& memory, const Surface& surface) {
  if (!has_egl_extension("EGL_EXT_image_dma_buf_import")) {
    throw Unsupported("GL cannot import a dma-buf: EGL lacks EGL_EXT_image_dma_buf_import");
  }
  // Only immutable storage can have a view.
  const bool immutable = GLAD_GL_EXT_EGL_image_storage != 0;
  if (!immutable && (gl_format(surface.format).raw != GL_NONE || GLAD_GL_OES_EGL_image == 0)) {
    throw Unsupported("GL cannot import a dma-buf: it lacks GL_EXT_EGL_image_storage");
  }
  const std::shared_ptr<void> image = egl_image_of(memory, surface);
  GlObject texture = GlObject::create(glGenTextures, glDeleteTextures);
  glBindTexture(GL_TEXTURE_2D, texture.id());
  immutable ? glEGLImageTargetTexStorageEXT(GL_TEXTURE_2D, image.get(), nullptr)
            : glEGLImageTargetTexture2DOES(GL_TEXTURE_2D, image.get());
  if (glGetError() != GL_NO_ERROR) {
    throw Unsupported("GL does not take a linear dma-buf of this format for a 2D texture");
  }
  return texture;
}

}  // namespace glclbench
