// Owned GL objects. All need the context that made them to be current.
#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace glclbench {

// Throws OutOfMemory or DriverError if GL has recorded an error.
void check_gl(std::string_view what);

// For the current context. The default alignment of 4 would pad the rows of small pixels.
inline void use_tight_rows() {
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

class GlObject {
 public:
  using Deleter = void (*)(GLsizei, const GLuint*);

  GlObject() = default;
  GlObject(GLuint id, Deleter deleter) : id_(id), deleter_(deleter) {}
  GlObject(GlObject&& other) noexcept { *this = std::move(other); }
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(deleter_, other.deleter_);
    return *this;
  }
  ~GlObject() {
    if (id_ != 0) deleter_(1, &id_);
  }

  static GlObject create(void (*creator)(GLsizei, GLuint*), Deleter deleter) {
    GLuint id = 0;
    creator(1, &id);
    return {id, deleter};
  }

  [[nodiscard]] GLuint id() const { return id_; }

 private:
  GLuint id_ = 0;
  Deleter deleter_ = nullptr;
};

// A buffer with immutable storage; `flags` are those of glBufferStorage.
GlObject gl_buffer(std::size_t bytes, GLbitfield flags = 0, const void* data = nullptr);

// What OpenGL ES does with other calls.
void fill_buffer(const GlObject& buffer, std::uint8_t byte);
void write_buffer(const GlObject& buffer, std::span<const std::byte> bytes);
void copy_buffer(const GlObject& from, const GlObject& to, std::size_t bytes);
// Waits for what shaders have written.
void read_buffer(const GlObject& buffer, std::span<std::byte> bytes);
void* map_buffer(const GlObject& buffer, std::size_t bytes, GLbitfield access);
void unmap_buffer(const GlObject& buffer);
GlObject empty_vertex_array();

// Throws Unsupported, with both numbers, if a shader cannot address a buffer that large.
void require_storage_block(std::size_t bytes);

inline bool gl_takes_own_pages() { return GLAD_GL_AMD_pinned_memory != 0; }

// A buffer in host memory that stays mapped. Reading it needs a completed fence, coherent or not.
struct MappedGlBuffer {
  MappedGlBuffer(std::size_t bytes, GLbitfield access);
  // Of the program's own pages, through GL_AMD_pinned_memory. Throws Unsupported.
  explicit MappedGlBuffer(std::span<std::byte> pages);

  GlObject buffer;
  std::byte* data = nullptr;
};

// The sources have no #version line.
GlObject gl_program(std::initializer_list<std::pair<GLenum, std::string>> shaders);

class GlFence {
 public:
  // Marks the commands so far, and sends them to the device.
  void place();
  void wait();
  // Makes this context's later commands wait, and not the host.
  void wait_in_gl() const { glWaitSync(sync_.get(), 0, GL_TIMEOUT_IGNORED); }

 private:
  struct Delete {
    void operator()(GLsync sync) const { glDeleteSync(sync); }
  };
  std::unique_ptr<std::remove_pointer_t<GLsync>, Delete> sync_;
};

// The device's time between two points of the command stream.
class GlTimer {
 public:
  void start() const { glQueryCounter(start_.id(), GL_TIMESTAMP); }
  void stop() const { glQueryCounter(stop_.id(), GL_TIMESTAMP); }
  [[nodiscard]] double microseconds() const;

 private:
  GlObject start_ = GlObject::create(glGenQueries, glDeleteQueries);
  GlObject stop_ = GlObject::create(glGenQueries, glDeleteQueries);
};

}  // namespace glclbench
