// A complete 2D texture in one of the formats. Row 0 is the top of the picture.
#pragma once

#include "gpu/format.hpp"
#include "gpu/gl_objects.hpp"

namespace glclbench {

struct Rows {
  int first = 0, count = 0;
};

struct GlFormat {
  GLenum internal, layout, type;
  GLenum raw;  // an integer format of the same size; GL_NONE for rgb8, which has none
};
GlFormat gl_format(const Format& format);

class Texture {
 public:
  // With `memory`, the storage is that imported memory object.
  Texture(const Format& format, Size size, GLuint memory = 0);

  [[nodiscard]] GLuint id() const { return texture_.id(); }

  // The stored bits, for shaders: no conversion and no sRGB decoding. For rgb8, the texture itself.
  [[nodiscard]] GLuint raw_view() const { return view_.id() != 0 ? view_.id() : id(); }

  // Waits for GL, and copies the rows to host memory.
  void read(Rows rows, void* destination) const;

  // Starts a copy of the rows into a buffer, and returns at once.
  void read_into(Rows rows, const GlObject& buffer, std::size_t offset = 0) const;

 private:
  void get_rows(Rows rows, void* destination) const;

  Format format_;
  Size size_;
  GlObject texture_;
  GlObject view_;
  GlObject framebuffer_;  // none where the format cannot be attached to one
};

}  // namespace glclbench
