#include "tests/layer/gl_side.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "gl_api.hpp"
#include "tests/layer/messages.hpp"

namespace glclbench::layer {
namespace {

GLint parameter(GLuint texture, GLenum name) {
  GLint value = 0;
  glGetTextureParameteriv(texture, name, &value);
  return value;
}

GLint renderbuffer_parameter(GLuint renderbuffer, GLenum name) {
  GLint value = 0;
  glGetNamedRenderbufferParameteriv(renderbuffer, name, &value);
  return value;
}

std::size_t buffer_parameter(GLuint buffer, GLenum name) {
  GLint64 value = 0;
  glGetNamedBufferParameteri64v(buffer, name, &value);
  return value;
}

struct Level {
  GLint width = 0;
  GLint height = 0;
  GLint layers = 1;
  GLint format = 0;

  bool operator==(const Level&) const = default;
};

Level level_of(const Shared& shared, GLint index) {
  if (shared.target == GL_RENDERBUFFER) {
    return {renderbuffer_parameter(shared.name, GL_RENDERBUFFER_WIDTH),
            renderbuffer_parameter(shared.name, GL_RENDERBUFFER_HEIGHT), 1,
            renderbuffer_parameter(shared.name, GL_RENDERBUFFER_INTERNAL_FORMAT)};
  }
  Level level;
  glGetTextureLevelParameteriv(shared.name, index, GL_TEXTURE_WIDTH, &level.width);
  glGetTextureLevelParameteriv(shared.name, index, GL_TEXTURE_HEIGHT, &level.height);
  glGetTextureLevelParameteriv(shared.name, index, GL_TEXTURE_INTERNAL_FORMAT, &level.format);
  if (shared.target == GL_TEXTURE_CUBE_MAP) {
    level.layers = 6;
  } else if (shared.is_layered()) {
    glGetTextureLevelParameteriv(shared.name, index, GL_TEXTURE_DEPTH, &level.layers);
  }
  return level;
}

// The levels that can be shared. GL's specification calls them levelbase and q.
struct LevelRange {
  GLint first = 0;
  GLint last = 0;
  // Whether all of them exist, at the sizes that follow from the first.
  bool consistent = true;
};

LevelRange level_range(const Shared& shared) {
  LevelRange range{parameter(shared.name, GL_TEXTURE_BASE_LEVEL)};
  GLint most =
      shared.target == GL_TEXTURE_RECTANGLE ? 0 : parameter(shared.name, GL_TEXTURE_MAX_LEVEL);
  if (const GLint levels = parameter(shared.name, GL_TEXTURE_IMMUTABLE_LEVELS); levels > 0) {
    range.first = std::min(range.first, levels - 1);
    most = std::min(most, levels - 1);
  }
  Level level = level_of(shared, range.first);
  for (range.last = range.first; range.last < most; ++range.last) {
    const Level half{std::max(level.width / 2, 1), std::max(level.height / 2, 1),
                     std::max(level.layers / (shared.target == GL_TEXTURE_3D ? 2 : 1), 1),
                     level.format};
    if (std::exchange(level, half) == half) break;
    range.consistent &= level_of(shared, range.last + 1) == half;
  }
  return range;
}

// A filter that uses mipmaps, as the default one does, needs all of them. Integers cannot be
// interpolated.
bool is_complete(const Shared& shared, const LevelRange& range) {
  const Level base = level_of(shared, range.first);
  if (base.width == 0 || base.height == 0) return false;
  const GLint filter = parameter(shared.name, GL_TEXTURE_MIN_FILTER);
  const bool nearest = parameter(shared.name, GL_TEXTURE_MAG_FILTER) == GL_NEAREST &&
                       (filter == GL_NEAREST || filter == GL_NEAREST_MIPMAP_NEAREST);
  if (base.format == GL_R32UI && !nearest) return false;
  return filter == GL_NEAREST || filter == GL_LINEAR || range.consistent;
}

cl_int take_size_and_format(Shared& shared) {
  const Level level = level_of(shared, shared.level);
  if (level.width == 0 || level.height == 0) {
    return refuse(CL_INVALID_GL_OBJECT, "the image has no storage");
  }
  if (level.format == GL_RGB8 && state().options.no_rgb8) return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
  shared.format = shared_format(level.format, shared.imported);
  if (!shared.format && shared.imported) return CL_IMAGE_FORMAT_NOT_SUPPORTED;
  // The specification asks for -39. This is NVIDIA's answer.
  if (!shared.format) return CL_INVALID_GL_OBJECT;
  shared.width = level.width;
  shared.height = level.height;
  shared.layers = level.layers;
  shared.bytes = shared.layer_bytes() * shared.layers;
  return CL_SUCCESS;
}

bool exists(const Shared& shared) {
  if (!shared.format) return glIsBuffer(shared.name) != GL_FALSE;
  return (shared.target == GL_RENDERBUFFER ? glIsRenderbuffer : glIsTexture)(shared.name) !=
         GL_FALSE;
}

bool has_same_size(const Shared& shared) {
  if (!shared.format) return buffer_parameter(shared.name, GL_BUFFER_SIZE) == shared.bytes;
  const Level level = level_of(shared, shared.level);
  return std::cmp_equal(level.width, shared.width) && std::cmp_equal(level.height, shared.height) &&
         std::cmp_equal(level.layers, shared.layers);
}

}  // namespace

cl_int inspect_texture(Shared& shared, cl_GLenum target, cl_GLint level) {
  shared.target = target;
  shared.level = level;
  if (target == GL_TEXTURE_2D_MULTISAMPLE || target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY) {
    return refuse(CL_INVALID_VALUE, "cl_khr_gl_msaa_sharing is not listed");
  }
  if (target != GL_TEXTURE_2D && target != GL_TEXTURE_RECTANGLE && !shared.is_layered() &&
      !shared.is_face()) {
    return refuse(CL_INVALID_VALUE, "not a target that can be shared");
  }
  if (glIsTexture(shared.name) == GL_FALSE) return refuse(CL_INVALID_GL_OBJECT, "not a texture");
  if (std::cmp_not_equal(parameter(shared.name, GL_TEXTURE_TARGET),
                         shared.is_face() ? GL_TEXTURE_CUBE_MAP : target)) {
    return refuse(CL_INVALID_GL_OBJECT, "the texture is not of that target");
  }
  const LevelRange range = level_range(shared);
  if (!is_complete(shared, range)) return refuse(CL_INVALID_GL_OBJECT, "the texture is incomplete");
  if (level < range.first || level > range.last) {
    return refuse(CL_INVALID_MIP_LEVEL, "the level is outside the texture's base and maximum");
  }
  if (level > 0 && state().options.no_mip) return CL_INVALID_MIP_LEVEL;
  return take_size_and_format(shared);
}

cl_int inspect_imported_texture(Shared& shared) {
  shared.target = parameter(shared.name, GL_TEXTURE_TARGET);
  return take_size_and_format(shared);
}

cl_int inspect_renderbuffer(Shared& shared) {
  shared.target = GL_RENDERBUFFER;
  if (glIsRenderbuffer(shared.name) == GL_FALSE) {
    return refuse(CL_INVALID_GL_OBJECT, "not a renderbuffer");
  }
  if (renderbuffer_parameter(shared.name, GL_RENDERBUFFER_SAMPLES) > 0) {
    return refuse(CL_INVALID_OPERATION, "the renderbuffer is multisampled");
  }
  return take_size_and_format(shared);
}

cl_int inspect_buffer(Shared& shared) {
  if (glIsBuffer(shared.name) == GL_FALSE) return refuse(CL_INVALID_GL_OBJECT, "not a buffer");
  shared.bytes = buffer_parameter(shared.name, GL_BUFFER_SIZE);
  return shared.bytes == 0 ? refuse(CL_INVALID_GL_OBJECT, "the buffer has no storage") : CL_SUCCESS;
}

void require_gl_object(const Shared& shared) {
  if (!exists(shared)) {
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

// GL cannot list its buffers, but it hands out their names in rising order or reuses freed ones.
bool is_in_gl_mapping(const void* address) {
  if (current_gl_context().handle == 0) return false;
  constexpr GLuint kGap = 256;
  GLuint fresh = 0;
  glGenBuffers(1, &fresh);
  glDeleteBuffers(1, &fresh);
  // Through a binding, which OpenGL ES has too.
  constexpr GLenum kTarget = GL_COPY_WRITE_BUFFER;
  GLint bound = 0;
  glGetIntegerv(GL_COPY_WRITE_BUFFER_BINDING, &bound);
  bool found = false;
  for (GLuint buffer = 1; buffer < fresh + kGap && !found; ++buffer) {
    if (glIsBuffer(buffer) == GL_FALSE) continue;
    glBindBuffer(kTarget, buffer);
    void* start = nullptr;
    GLint64 length = 0;
    glGetBufferPointerv(kTarget, GL_BUFFER_MAP_POINTER, &start);
    glGetBufferParameteri64v(kTarget, GL_BUFFER_MAP_LENGTH, &length);
    const std::uintptr_t offset =
        reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(start);
    found = start != nullptr && std::cmp_less(offset, length);
  }
  glBindBuffer(kTarget, bound);
  return found;
}

bool wait_for_gl(cl_GLsync sync) {
  if (glIsSync(sync) == GL_FALSE) return false;
  constexpr GLuint64 kSecond = 1'000'000'000;
  while (glClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, kSecond) == GL_TIMEOUT_EXPIRED) {
  }
  return true;
}

}  // namespace glclbench::layer
