
#include <algorithm>
#include <array>

#include "gl_api.hpp"
#include "tests/layer/gl_side.hpp"

namespace glclbench::layer {
namespace {

struct PixelStore {
  GLenum buffer_target;
  GLenum buffer_binding;
  // The alignment comes first.
  std::array<GLenum, 7> names;
};

constexpr PixelStore kPack = {
    GL_PIXEL_PACK_BUFFER,
    GL_PIXEL_PACK_BUFFER_BINDING,
    {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
     GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES}};
constexpr PixelStore kUnpack = {
    GL_PIXEL_UNPACK_BUFFER,
    GL_PIXEL_UNPACK_BUFFER_BINDING,
    {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
     GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES}};

// Tight rows in host memory for as long as it lives.
class TightRows {
 public:
  explicit TightRows(const PixelStore& store) : store_(store) {
    glGetIntegerv(store.buffer_binding, &buffer_);
    glBindBuffer(store.buffer_target, 0);
    for (std::size_t i = 0; i < values_.size(); ++i) {
      glGetIntegerv(store.names[i], &values_[i]);
      glPixelStorei(store.names[i], i == 0 ? 1 : 0);
    }
  }
  ~TightRows() {
    glBindBuffer(store_.buffer_target, buffer_);
    for (std::size_t i = 0; i < values_.size(); ++i) glPixelStorei(store_.names[i], values_[i]);
  }
  TightRows(const TightRows&) = delete;
  TightRows& operator=(const TightRows&) = delete;

 private:
  const PixelStore& store_;
  GLint buffer_ = 0;
  std::array<GLint, 7> values_{};
};

// GL moves pixels between the host and a renderbuffer only by way of a texture or a framebuffer.
class ScratchTexture {
 public:
  explicit ScratchTexture(const Shared& like) {
    glCreateTextures(GL_TEXTURE_2D, 1, &name_);
    glTextureStorage2D(name_, 1, like.format->gl_internal, like.width, like.height);
    glTextureParameteri(name_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(name_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  }
  ~ScratchTexture() { glDeleteTextures(1, &name_); }
  ScratchTexture(const ScratchTexture&) = delete;
  ScratchTexture& operator=(const ScratchTexture&) = delete;

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

// Layers of the shared size, from the level's first corner. Zeros where the level is smaller.
std::vector<std::byte> read_layers(const Shared& shared, GLuint texture, GLint level, GLint first,
                                   std::size_t count) {
  GLint width = 0;
  GLint height = 0;
  glGetTextureLevelParameteriv(texture, level, GL_TEXTURE_WIDTH, &width);
  glGetTextureLevelParameteriv(texture, level, GL_TEXTURE_HEIGHT, &height);
  std::vector<std::byte> content(shared.layer_bytes() * count);
  const TightRows rows(kPack);
  glPixelStorei(GL_PACK_ROW_LENGTH, shared.width);
  glGetTextureSubImage(texture, level, 0, 0, first, std::min<GLint>(width, shared.width),
                       std::min<GLint>(height, shared.height), count, shared.format->gl_order,
                       shared.format->gl_type, content.size(), content.data());
  return content;
}

void write_layers(const Shared& shared, GLuint texture, const std::byte* pixels) {
  const SharedFormat& format = *shared.format;
  const TightRows rows(kUnpack);
  if (shared.is_layered() || shared.is_face()) {
    glTextureSubImage3D(texture, shared.level, 0, 0, shared.face(), shared.width, shared.height,
                        shared.layers, format.gl_order, format.gl_type, pixels);
  } else {
    glTextureSubImage2D(texture, shared.level, 0, 0, shared.width, shared.height, format.gl_order,
                        format.gl_type, pixels);
  }
}

}  // namespace

std::vector<std::byte> read_from_gl(const Shared& shared) {
  if (!shared.format) {
    std::vector<std::byte> content(shared.bytes);
    glGetNamedBufferSubData(shared.name, 0, content.size(), content.data());
    return content;
  }
  if (shared.target != GL_RENDERBUFFER) {
    return read_layers(shared, shared.name, shared.level, shared.face(), shared.layers);
  }
  const ScratchTexture scratch(shared);
  glCopyImageSubData(shared.name, GL_RENDERBUFFER, 0, 0, 0, 0, scratch.name(), GL_TEXTURE_2D, 0, 0,
                     0, 0, shared.width, shared.height, 1);
  return read_layers(shared, scratch.name(), 0, 0, 1);
}

void write_to_gl(const Shared& shared, std::span<const std::byte> content) {
  if (!shared.format) {
    // Immutable storage may forbid glBufferSubData, but never a copy.
    GLuint scratch = 0;
    glCreateBuffers(1, &scratch);
    glNamedBufferStorage(scratch, content.size(), content.data(), 0);
    glCopyNamedBufferSubData(scratch, shared.name, 0, 0, content.size());
    glDeleteBuffers(1, &scratch);
  } else if (shared.target != GL_RENDERBUFFER) {
    write_layers(shared, shared.name, content.data());
  } else {
    const ScratchTexture scratch(shared);
    write_layers(shared, scratch.name(), content.data());
    glCopyImageSubData(scratch.name(), GL_TEXTURE_2D, 0, 0, 0, 0, shared.name, GL_RENDERBUFFER, 0,
                       0, 0, 0, shared.width, shared.height, 1);
  }
}

std::vector<std::byte> read_other_part(const Shared& shared, int part) {
  if (shared.is_face()) return read_layers(shared, shared.name, shared.level, part, 1);
  if (!shared.is_layered()) return read_layers(shared, shared.name, part, 0, 1);
  const std::vector<std::byte> one = read_layers(shared, shared.name, shared.level, part, 1);
  std::vector<std::byte> all;
  while (all.size() < shared.bytes) all.insert(all.end(), one.begin(), one.end());
  return all;
}

}  // namespace glclbench::layer
