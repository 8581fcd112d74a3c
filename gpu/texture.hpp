// A surface's GL object: a complete texture of any kind, or a renderbuffer. Row 0 is the top of the
// picture. Every operation is on the frame's own layer and level.
#pragma once

#include <memory>

#include "gpu/gl_objects.hpp"
#include "gpu/surface.hpp"

namespace glclbench {

struct Rows {
  int first = 0, count = 0;
};

struct GlFormat {
  GLenum internal, layout, type;
  GLenum raw;  // an integer format that can view it; GL_NONE for rgb8, depth, and more under ES
};
GlFormat gl_format(const Format& format);

// Throws Unsupported for a surface that this GL lacks, or that is over its maximum for the kind.
void require_gl_size(const Surface& surface);

class Texture {
 public:
  // With `memory`, the storage is that imported memory object.
  explicit Texture(const Surface& surface, GLuint memory = 0);
  Texture(const Format& format, Size size, GLuint memory = 0) : Texture({format, size}, memory) {}
  // Takes over an object that has its storage.
  Texture(const Surface& surface, GlObject object);

  [[nodiscard]] const Surface& surface() const { return surface_; }
  [[nodiscard]] GLuint id() const { return object_.id(); }
  [[nodiscard]] GLenum target() const;

  // Has the frame attached. Framebuffers are not shared, so another context makes its own.
  [[nodiscard]] GLuint framebuffer() const { return framebuffer_.id(); }
  [[nodiscard]] GlObject new_framebuffer() const;

  // The whole object, with the integer format that has its stored bits.
  [[nodiscard]] GlObject integer_view() const;

  // What a shader samples: the frame's stored bits, with no conversion and no sRGB decoding, where
  // the format has an integer view. It is a 2D texture, but for the kinds 3d and rectangle. A
  // shader cannot read a renderbuffer, so each call issues a copy of one into a texture.
  [[nodiscard]] GLuint raw_view() const;
  void bind_sampled(GLuint unit) const;
  [[nodiscard]] bool copies_to_sample() const { return target() == GL_RENDERBUFFER; }

  // Whether a shader can write the frame, and its binding as an image for that.
  [[nodiscard]] bool storable() const { return view_.id() != 0 && gl_.raw != GL_NONE; }
  void bind_image(GLuint unit) const;

  // Waits for GL, and copies the rows to host memory.
  void read(Rows rows, void* destination) const;
  // Starts a copy of the rows into a buffer, and returns at once.
  void read_into(Rows rows, const GlObject& buffer, std::size_t offset = 0,
                 GLuint other_framebuffer = 0) const;

  // The same the other way. `source` may be reused when write() returns.
  void write(Rows rows, const void* source) const;
  void write_from(Rows rows, const GlObject& buffer, std::size_t offset = 0) const;

  // Sets every byte of a 2D texture.
  void fill(std::uint8_t byte) const;

  // Averages the samples of this multisampled texture into `target`.
  void resolve_into(const Texture& target) const;

 private:
  void fill_decoys() const;
  void read_pixels(Rows rows, void* destination, GLuint framebuffer) const;
  void get_rows(Rows rows, void* destination) const;
  [[nodiscard]] const Texture& stand_in() const;

  Surface surface_;
  GlFormat gl_;
  GlObject object_;
  GlObject view_;
  GlObject framebuffer_;                       // none where the format cannot be attached to one
  mutable std::unique_ptr<Texture> stand_in_;  // a renderbuffer's copy
};

}  // namespace glclbench
