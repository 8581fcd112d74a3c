#include "gpu/texture.hpp"

#include <fmt/format.h>

#include <array>

#include "gpu/errors.hpp"
#include "gpu/es.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {
namespace {

struct GlKind {
  GLenum target, largest_side;
};

// In the order of TextureKind.
constexpr auto kGlKinds = std::to_array<GlKind>({
    {GL_TEXTURE_2D, GL_MAX_TEXTURE_SIZE},
    {GL_TEXTURE_2D_ARRAY, GL_MAX_TEXTURE_SIZE},
    {GL_TEXTURE_CUBE_MAP, GL_MAX_CUBE_MAP_TEXTURE_SIZE},
    {GL_TEXTURE_3D, GL_MAX_3D_TEXTURE_SIZE},
    {GL_TEXTURE_RECTANGLE, GL_MAX_RECTANGLE_TEXTURE_SIZE},
    {GL_TEXTURE_2D, GL_MAX_TEXTURE_SIZE},
    {GL_RENDERBUFFER, GL_MAX_RENDERBUFFER_SIZE},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_MAX_TEXTURE_SIZE},
});

const GlKind& gl_kind(const Surface& surface) {
  return kGlKinds.at(static_cast<std::size_t>(surface.kind));
}

// The default filter wants mipmaps. Without them the texture is incomplete, and cannot be shared.
void make_complete(GLenum target, GLuint texture, int levels) {
  glBindTexture(target, texture);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
                  levels > 1 ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glBindTexture(target, 0);
}

GlObject new_view(GLuint texture, GLenum target, GLenum format, int level, int levels, int layer,
                  int layers) {
  GlObject view = GlObject::create(glGenTextures, glDeleteTextures);
  (is_gles() ? es::view_function() : glTextureView)(view.id(), target, texture, format, level,
                                                    levels, layer, layers);
  make_complete(target, view.id(), levels);
  check_gl("glTextureView");
  return view;
}

GlObject allocate(const Surface& surface, GLenum target, GLuint memory) {
  const auto [width, height] = surface.level_size(0);
  const int layers = surface.info().layers;
  const GLenum format = gl_format(surface.format).internal;
  if (target == GL_RENDERBUFFER) {
    GlObject made = GlObject::create(glCreateRenderbuffers, glDeleteRenderbuffers);
    glNamedRenderbufferStorage(made.id(), format, width, height);
    check_gl("glNamedRenderbufferStorage");
    return made;
  }
  GLuint id = 0;
  glCreateTextures(target, 1, &id);
  GlObject made(id, glDeleteTextures);
  const bool deep = target == GL_TEXTURE_2D_ARRAY || target == GL_TEXTURE_3D;
  if (target == GL_TEXTURE_2D_MULTISAMPLE) {
    glTextureStorage2DMultisample(id, kSamples, format, width, height, GL_TRUE);
  } else if (memory != 0 && deep) {
    glTextureStorageMem3DEXT(id, 1, format, width, height, layers, memory, 0);
  } else if (memory != 0) {
    glTextureStorageMem2DEXT(id, surface.levels(), format, width, height, memory, 0);
  } else if (deep) {
    glTextureStorage3D(id, 1, format, width, height, layers);
  } else {
    glTextureStorage2D(id, surface.levels(), format, width, height);
  }
  check_gl(memory != 0 ? "glTextureStorageMem" : "glTextureStorage");
  return made;
}

void copy_image(auto... arguments) {
  (is_gles() ? es::copy_image_function() : glCopyImageSubData)(arguments...);
}

void* as_pointer(std::size_t offset) {
  return reinterpret_cast<void*>(offset);  // NOLINT(performance-no-int-to-ptr): GL's way
}

}  // namespace

GlFormat gl_format(const Format& format) {
#define GL_COLUMNS(name, members, internal, layout, type, ...) GlFormat{internal, layout, type},
  constexpr std::array kColumns = {GLCLBENCH_ALL_FORMATS(GL_COLUMNS)};
#undef GL_COLUMNS
  GlFormat gl = kColumns.at(format_index(format.name));
  constexpr std::array<GLenum, 17> kRawByBytes = {
      0, GL_R8UI, GL_R16UI, 0, GL_R32UI, 0, 0, 0, GL_RG32UI, 0, 0, 0, 0, 0, 0, 0, GL_RGBA32UI};
  gl.raw = format.depth ? GL_NONE : kRawByBytes.at(format.pixel_bytes());
  if (is_gles() && gl.raw != gl.internal && !es::has_raw_view(format, gl.raw)) gl.raw = GL_NONE;
  return gl;
}

void require_gl_size(const Surface& surface) {
  if (is_gles()) es::require_surface(surface);
  GLint side = 0;
  glGetIntegerv(gl_kind(surface).largest_side, &side);
  const Size base = surface.level_size(0);
  if (std::max(base.width, base.height) <= side) return;
  throw Unsupported(
      fmt::format("{}x{} is over GL's largest texture of the kind {}, {}x{}; use a smaller size",
                  base.width, base.height, surface.info().name, side, side),
      Cause::kTooLarge);
}

Texture::Texture(const Surface& surface, GLuint memory)
    : Texture(surface,
              (is_gles() ? es::texture : allocate)(surface, gl_kind(surface).target, memory)) {}

Texture::Texture(const Surface& surface, GlObject object)
    : surface_(surface), gl_(gl_format(surface.format)), object_(std::move(object)) {
  framebuffer_ = new_framebuffer();
  if (target() == GL_RENDERBUFFER || target() == GL_TEXTURE_2D_MULTISAMPLE) return;
  make_complete(target(), id(), surface.levels());
  fill_decoys();
  // A slice cannot be viewed alone, nor a rectangle as anything else.
  const bool whole = target() == GL_TEXTURE_3D || target() == GL_TEXTURE_RECTANGLE;
  if (gl_.raw == GL_NONE && (whole || surface.kind == TextureKind::k2d)) return;
  if (gl_.raw == GL_NONE && is_gles() && !es::has_views()) return;  // until a shader wants it
  view_ =
      new_view(id(), whole ? target() : GL_TEXTURE_2D, gl_.raw != GL_NONE ? gl_.raw : gl_.internal,
               surface.info().level, 1, whole ? 0 : surface.info().layer, 1);
}

GLenum Texture::target() const { return gl_kind(surface_).target; }

void Texture::fill_decoys() const {
  for (const Decoy& decoy : surface_.decoys()) {
    std::array<std::byte, 16> pixel{};
    encode_pixels<float>(surface_.format, decoy.values, pixel.data());
    const Size size = surface_.level_size(decoy.level);
    if (is_gles()) {
      es::clear(*this, {decoy.level, decoy.layer, size.width, {0, size.height}}, pixel.data());
    } else {
      glClearTexSubImage(id(), decoy.level, 0, 0, decoy.layer, size.width, size.height, 1,
                         gl_.layout, gl_.type, pixel.data());
    }
    check_gl("filling a texture's other layers and levels");
  }
}

GlObject Texture::new_framebuffer() const {
  const GLenum attachment = gl_.layout == GL_DEPTH_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT
                            : surface_.format.depth        ? GL_DEPTH_ATTACHMENT
                                                           : GL_COLOR_ATTACHMENT0;
  if (is_gles()) return es::framebuffer(*this, attachment);
  GlObject made = GlObject::create(glCreateFramebuffers, glDeleteFramebuffers);
  const TextureKindInfo& kind = surface_.info();
  if (target() == GL_RENDERBUFFER) {
    glNamedFramebufferRenderbuffer(made.id(), attachment, GL_RENDERBUFFER, id());
  } else if (kind.layers > 1) {
    glNamedFramebufferTextureLayer(made.id(), attachment, id(), 0, kind.layer);
  } else {
    glNamedFramebufferTexture(made.id(), attachment, id(), kind.level);
  }
  if (surface_.format.depth) {
    glNamedFramebufferDrawBuffer(made.id(), GL_NONE);
    glNamedFramebufferReadBuffer(made.id(), GL_NONE);
  }
  const GLenum status = glCheckNamedFramebufferStatus(made.id(), GL_READ_FRAMEBUFFER);
  return status == GL_FRAMEBUFFER_COMPLETE ? std::move(made) : GlObject();
}

GlObject Texture::integer_view() const {
  return new_view(id(), target(), gl_.raw, 0, surface_.levels(), 0,
                  target() == GL_TEXTURE_3D ? 1 : surface_.info().layers);
}

const Texture& Texture::stand_in() const {
  if (!stand_in_) stand_in_ = std::make_unique<Texture>(surface_.format, surface_.size);
  return *stand_in_;
}

GLuint Texture::raw_view() const {
  if (view_.id() != 0) return view_.id();
  if (is_gles() && target() != GL_TEXTURE_3D && !surface_.info().part.empty()) {
    es::require_views();
  }
  if (!copies_to_sample()) return id();
  copy_image(id(), GL_RENDERBUFFER, 0, 0, 0, 0, stand_in().id(), GL_TEXTURE_2D, 0, 0, 0, 0,
             surface_.size.width, surface_.size.height, 1);
  return stand_in().raw_view();
}

void Texture::bind_sampled(GLuint unit) const {
  const GLuint sampled = raw_view();
  if (!is_gles()) return glBindTextureUnit(unit, sampled);
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(target() == GL_TEXTURE_3D ? GL_TEXTURE_3D : GL_TEXTURE_2D, sampled);
  glActiveTexture(GL_TEXTURE0);
}

void Texture::bind_image(GLuint unit) const {
  glBindImageTexture(unit, view_.id(), 0, target() == GL_TEXTURE_3D ? GL_TRUE : GL_FALSE, 0,
                     GL_WRITE_ONLY, gl_.raw);
}

// Into host memory, NVIDIA's glReadPixels is several times as fast as its glGetTextureSubImage.
void Texture::read(Rows rows, void* destination) const {
  if (framebuffer() == 0 && !is_gles()) return get_rows(rows, destination);
  read_pixels(rows, destination, framebuffer());
}

// Into a buffer the two calls are equally fast, and a texture then needs no framebuffer.
void Texture::read_into(Rows rows, const GlObject& buffer, std::size_t offset,
                        GLuint other_framebuffer) const {
  const BoundBuffer bound(buffer, GL_PIXEL_PACK_BUFFER);
  // What one context has drawn is seen by another only once that has bound the object again.
  if (other_framebuffer != 0 && target() != GL_RENDERBUFFER) glBindTexture(target(), id());
  if (is_gles() || target() == GL_RENDERBUFFER ||
      (other_framebuffer != 0 && surface_.format.depth)) {
    read_pixels(rows, as_pointer(offset),
                other_framebuffer != 0 ? other_framebuffer : framebuffer());
  } else {
    get_rows(rows, as_pointer(offset));
  }
}

void Texture::read_pixels(Rows rows, void* destination, GLuint framebuffer) const {
  // Bound for drawing too: without a complete draw framebuffer, as in an EGL context that has no
  // surface, NVIDIA's driver takes a path that moves a few megabytes a second.
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  if (is_gles()) es::require_readable(*this);
  glReadPixels(0, rows.first, surface_.size.width, rows.count, gl_.layout, gl_.type, destination);
}

void Texture::get_rows(Rows rows, void* destination) const {
  const int width = surface_.size.width;
  const std::size_t bytes = Size{width, rows.count}.pixels() * surface_.format.pixel_bytes();
  glGetTextureSubImage(id(), surface_.info().level, 0, rows.first, surface_.info().layer, width,
                       rows.count, 1, gl_.layout, gl_.type, static_cast<GLsizei>(bytes),
                       destination);
}

void Texture::write(Rows rows, const void* source) const {
  const int width = surface_.size.width;
  const TextureKindInfo& kind = surface_.info();
  if (target() == GL_RENDERBUFFER) {
    stand_in().write(rows, source);
    copy_image(stand_in().id(), GL_TEXTURE_2D, 0, 0, rows.first, 0, id(), GL_RENDERBUFFER, 0, 0,
               rows.first, 0, width, rows.count, 1);
  } else if (is_gles()) {
    es::write(*this, {kind.level, kind.layer, width, rows}, source);
  } else if (kind.layers > 1) {
    glTextureSubImage3D(id(), 0, 0, rows.first, kind.layer, width, rows.count, 1, gl_.layout,
                        gl_.type, source);
  } else {
    glTextureSubImage2D(id(), kind.level, 0, rows.first, width, rows.count, gl_.layout, gl_.type,
                        source);
  }
}

void Texture::write_from(Rows rows, const GlObject& buffer, std::size_t offset) const {
  const BoundBuffer bound(buffer, GL_PIXEL_UNPACK_BUFFER);
  write(rows, as_pointer(offset));
}

void Texture::fill(std::uint8_t byte) const {
  std::array<std::uint8_t, 16> pixel{};
  pixel.fill(byte);
  const auto [width, height] = surface_.size;
  if (is_gles()) return es::clear(*this, {0, 0, width, {0, height}}, &pixel);
  glClearTexImage(id(), 0, gl_.layout, gl_.type, &pixel);
}

void Texture::resolve_into(const Texture& target) const {
  const auto [width, height] = surface_.size;
  const GLbitfield buffers =
      surface_.format.depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : GL_COLOR_BUFFER_BIT;
  if (is_gles()) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer());
    return glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, buffers, GL_NEAREST);
  }
  glBlitNamedFramebuffer(framebuffer(), target.framebuffer(), 0, 0, width, height, 0, 0, width,
                         height, buffers, GL_NEAREST);
}

}  // namespace glclbench
