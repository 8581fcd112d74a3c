// Owned GL objects. All need the context that made them to be current.
#pragma once

#include <glad/gl.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace glclbench {

// Whether the process's contexts are OpenGL ES's.
inline bool is_gles() { return GLAD_GL_ES_VERSION_2_0 != 0; }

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

// The default target is one where no command looks for a buffer.
struct BoundBuffer {
  explicit BoundBuffer(const GlObject& buffer, GLenum to = GL_COPY_WRITE_BUFFER) : target(to) {
    glBindBuffer(target, buffer.id());
  }
  BoundBuffer(const BoundBuffer&) = delete;
  ~BoundBuffer() { glBindBuffer(target, 0); }

  GLenum target;
};

// A buffer with immutable storage, where GL has that; `flags` are those of glBufferStorage.
GlObject gl_buffer(std::size_t bytes, GLbitfield flags = 0, const void* data = nullptr);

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

// The most invocations that a compute shader's group can have in a row.
int largest_group();

inline bool gl_takes_own_pages() { return GLAD_GL_AMD_pinned_memory != 0; }

// A buffer in host memory that stays mapped. Reading it needs a completed fence, coherent or not.
struct MappedGlBuffer {
  MappedGlBuffer(std::size_t bytes, GLbitfield access);
  // Of the program's own pages, through GL_AMD_pinned_memory. Throws Unsupported.
  explicit MappedGlBuffer(std::span<std::byte> pages);

  GlObject buffer;
  std::byte* data = nullptr;
};

// A small buffer in host memory that the GPU writes. It stays mapped where GL allows that.
class ResultBuffer {
 public:
  explicit ResultBuffer(std::size_t bytes);

  [[nodiscard]] const GlObject& buffer() const { return buffer_; }
  // What glMemoryBarrier needs after a shader's stores.
  [[nodiscard]] GLbitfield barrier() const {
    return mapped_ != nullptr ? GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT : GL_BUFFER_UPDATE_BARRIER_BIT;
  }
  // These need the GPU's work on the buffer to have completed.
  const std::byte* read();
  void fill(std::uint8_t byte);

 private:
  std::size_t bytes_;
  GlObject buffer_;
  std::byte* mapped_ = nullptr;
  std::vector<std::byte> copy_;  // where it is not mapped
};

// The sources have no #version line.
GlObject gl_program(std::initializer_list<std::pair<GLenum, std::string>> shaders);

class GlFence {
 public:
  // Marks the commands so far, and sends them to the device.
  void place();
  void wait();
  // Gives up at `time`.
  void wait_until(std::chrono::steady_clock::time_point time) const;
  // Makes this context's later commands wait, and not the host.
  void wait_in_gl() const { glWaitSync(sync_.get(), 0, GL_TIMEOUT_IGNORED); }
  [[nodiscard]] GLsync get() const { return sync_.get(); }

 private:
  struct Delete {
    void operator()(GLsync sync) const { glDeleteSync(sync); }
  };
  std::unique_ptr<std::remove_pointer_t<GLsync>, Delete> sync_;
};

// The device's time between two points of the command stream. Where ES has no timestamps, it is
// the host's time, with a glFinish at both.
class GlTimer {
 public:
  void start() { start_.mark(); }
  void stop() { stop_.mark(); }
  [[nodiscard]] double microseconds() const;

 private:
  struct Point {
    Point();
    void mark();
    [[nodiscard]] std::int64_t nanoseconds() const;

    GlObject query;
    std::chrono::steady_clock::time_point on_host;
  };
  Point start_, stop_;
};

}  // namespace glclbench
