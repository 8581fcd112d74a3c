#include "tests/layer/gl_side.hpp"

#include <EGL/egl.h>
#include <GL/glx.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tests/layer/messages.hpp"

namespace glclbench::layer {
namespace {

GLint parameter(GLuint texture, GLenum name) {
  GLint value = 0;
  glGetTextureParameteriv(texture, name, &value);
  return value;
}

struct Level {
  GLint width = 0;
  GLint height = 0;
  GLint format = 0;

  bool operator==(const Level&) const = default;
};

Level level_of(GLuint texture, GLint index) {
  Level level;
  glGetTextureLevelParameteriv(texture, index, GL_TEXTURE_WIDTH, &level.width);
  glGetTextureLevelParameteriv(texture, index, GL_TEXTURE_HEIGHT, &level.height);
  glGetTextureLevelParameteriv(texture, index, GL_TEXTURE_INTERNAL_FORMAT, &level.format);
  return level;
}

std::size_t buffer_parameter(GLuint buffer, GLenum name) {
  GLint64 value = 0;
  glGetNamedBufferParameteri64v(buffer, name, &value);
  return value;
}

// A filter that uses mipmaps, as the default one does, needs all of them. Immutable storage limits
// the range to the levels that it has.
bool is_complete(GLuint texture) {
  Level level = level_of(texture, 0);
  if (level.width == 0 || level.height == 0) return false;
  const GLint filter = parameter(texture, GL_TEXTURE_MIN_FILTER);
  if (filter == GL_NEAREST || filter == GL_LINEAR) return true;
  if (parameter(texture, GL_TEXTURE_IMMUTABLE_FORMAT) != GL_FALSE) return true;
  const GLint last = parameter(texture, GL_TEXTURE_MAX_LEVEL);
  for (GLint index = 1; index <= last && (level.width > 1 || level.height > 1); ++index) {
    level = {std::max(level.width / 2, 1), std::max(level.height / 2, 1), level.format};
    if (level_of(texture, index) != level) return false;
  }
  return true;
}

bool is_shareable_target(GLenum target) {
  constexpr std::array<GLenum, 7> kTargets = {
      GL_TEXTURE_1D,       GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BUFFER,   GL_TEXTURE_2D,
      GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D,       GL_TEXTURE_RECTANGLE};
  return std::find(kTargets.begin(), kTargets.end(), target) != kTargets.end() ||
         (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z);
}

bool has_same_size(const Shared& shared) {
  if (!shared.format) return buffer_parameter(shared.name, GL_BUFFER_SIZE) == shared.bytes;
  const Level base = level_of(shared.name, 0);
  return std::cmp_equal(base.width, shared.width) && std::cmp_equal(base.height, shared.height);
}

// Tight rows into host memory for as long as it lives.
class TightPacking {
 public:
  TightPacking() {
    glGetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &buffer_);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    for (std::size_t i = 0; i < kNames.size(); ++i) {
      glGetIntegerv(kNames[i], &values_[i]);
      glPixelStorei(kNames[i], kNames[i] == GL_PACK_ALIGNMENT ? 1 : 0);
    }
  }
  ~TightPacking() {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_);
    for (std::size_t i = 0; i < kNames.size(); ++i) glPixelStorei(kNames[i], values_[i]);
  }
  TightPacking(const TightPacking&) = delete;
  TightPacking& operator=(const TightPacking&) = delete;

 private:
  static constexpr std::array<GLenum, 7> kNames = {
      GL_PACK_ALIGNMENT,    GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
      GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES};
  GLint buffer_ = 0;
  std::array<GLint, kNames.size()> values_{};
};

cl_context_properties property(const void* handle) {
  return reinterpret_cast<cl_context_properties>(handle);
}

}  // namespace

GlContext current_gl_context() {
  if (eglGetCurrentContext() != EGL_NO_CONTEXT) {
    return {property(eglGetCurrentContext()), 0, property(eglGetCurrentDisplay())};
  }
  return {property(glXGetCurrentContext()), property(glXGetCurrentDisplay()), 0};
}

cl_int inspect_texture(Shared& shared, cl_GLenum target, cl_GLint level) {
  if (!is_shareable_target(target)) return refuse(CL_INVALID_VALUE, "not a texture target");
  if (glIsTexture(shared.name) == GL_FALSE) return refuse(CL_INVALID_GL_OBJECT, "not a texture");
  if (target != GL_TEXTURE_2D || parameter(shared.name, GL_TEXTURE_TARGET) != GL_TEXTURE_2D) {
    return refuse(CL_INVALID_GL_OBJECT, "the target and the texture must be GL_TEXTURE_2D");
  }
  if (level != 0 || parameter(shared.name, GL_TEXTURE_BASE_LEVEL) != 0) {
    return refuse(CL_INVALID_MIP_LEVEL, "only level 0 can be shared");
  }
  if (!is_complete(shared.name)) return refuse(CL_INVALID_GL_OBJECT, "the texture is incomplete");

  const Level base = level_of(shared.name, 0);
  shared.format = shared_format(base.format, state().options);
  if (!shared.format) return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
  shared.width = base.width;
  shared.height = base.height;
  shared.bytes = shared.width * shared.height * shared.format->pixel_bytes;
  return CL_SUCCESS;
}

cl_int inspect_buffer(Shared& shared) {
  if (glIsBuffer(shared.name) == GL_FALSE) return refuse(CL_INVALID_GL_OBJECT, "not a buffer");
  shared.bytes = buffer_parameter(shared.name, GL_BUFFER_SIZE);
  return shared.bytes == 0 ? refuse(CL_INVALID_GL_OBJECT, "the buffer has no storage") : CL_SUCCESS;
}

void require_gl_object(const Shared& shared) {
  if ((shared.format ? glIsTexture(shared.name) : glIsBuffer(shared.name)) == GL_FALSE) {
    die("GL's " + shared.describe() + " was deleted before its CL object was released");
  }
  if (!has_same_size(shared)) {
    die("GL's " + shared.describe() + " was resized before its CL object was released");
  }
}

bool is_mapped_by_gl(const Shared& shared) {
  return !shared.format && buffer_parameter(shared.name, GL_BUFFER_MAPPED) != GL_FALSE &&
         (buffer_parameter(shared.name, GL_BUFFER_ACCESS_FLAGS) & GL_MAP_PERSISTENT_BIT) == 0;
}

std::vector<std::byte> read_from_gl(const Shared& shared) {
  std::vector<std::byte> content(shared.bytes);
  if (shared.format) {
    const TightPacking packing;
    glGetTextureImage(shared.name, 0, shared.format->gl_order, shared.format->gl_type,
                      static_cast<GLsizei>(content.size()), content.data());
  } else {
    glGetNamedBufferSubData(shared.name, 0, static_cast<GLsizeiptr>(content.size()),
                            content.data());
  }
  return content;
}

bool wait_for_gl(cl_GLsync sync) {
  if (glIsSync(sync) == GL_FALSE) return false;
  constexpr GLuint64 kSecond = 1'000'000'000;
  while (glClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, kSecond) == GL_TIMEOUT_EXPIRED) {
  }
  return true;
}

}  // namespace glclbench::layer
