#include "gpu/gl_objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gpu/errors.hpp"
#include "gpu/es.hpp"

namespace glclbench {

void check_gl(std::string_view what) {
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) return;
  constexpr std::array kNames = {"GL_INVALID_ENUM",
                                 "GL_INVALID_VALUE",
                                 "GL_INVALID_OPERATION",
                                 "GL_STACK_OVERFLOW",
                                 "GL_STACK_UNDERFLOW",
                                 "GL_OUT_OF_MEMORY",
                                 "GL_INVALID_FRAMEBUFFER_OPERATION",
                                 "GL_CONTEXT_LOST"};
  const std::size_t index = error - GL_INVALID_ENUM;
  const std::string message = fmt::format(
      "{} gave {} ({:#x})", what, index < kNames.size() ? kNames.at(index) : "a GL error", error);
  if (error == GL_OUT_OF_MEMORY) throw OutOfMemory(message);
  throw DriverError(message);
}

GlObject gl_buffer(std::size_t bytes, GLbitfield flags, const void* data) {
  if (is_gles()) return es::buffer(bytes, flags, data);
  GlObject buffer = GlObject::create(glCreateBuffers, glDeleteBuffers);
  glNamedBufferStorage(buffer.id(), bytes, data, flags);
  check_gl("glNamedBufferStorage");
  return buffer;
}

void fill_buffer(const GlObject& buffer, std::uint8_t byte) {
  if (is_gles()) return es::fill_buffer(buffer, byte);
  glClearNamedBufferData(buffer.id(), GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, &byte);
}

void write_buffer(const GlObject& buffer, std::span<const std::byte> bytes) {
  if (is_gles()) {
    return glBufferSubData(BoundBuffer(buffer).target, 0, bytes.size(), bytes.data());
  }
  glNamedBufferSubData(buffer.id(), 0, bytes.size(), bytes.data());
}

void copy_buffer(const GlObject& from, const GlObject& to, std::size_t bytes) {
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  if (!is_gles()) return glCopyNamedBufferSubData(from.id(), to.id(), 0, 0, bytes);
  glCopyBufferSubData(BoundBuffer(from, GL_COPY_READ_BUFFER).target, BoundBuffer(to).target, 0, 0,
                      bytes);
}

// Through a copy: a driver may move a buffer that the host reads into slower host memory.
void read_buffer(const GlObject& buffer, std::span<std::byte> bytes) {
  const GlObject copy = gl_buffer(bytes.size(), GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
  copy_buffer(buffer, copy, bytes.size());
  if (!is_gles()) return glGetNamedBufferSubData(copy.id(), 0, bytes.size(), bytes.data());
  std::copy_n(static_cast<const std::byte*>(map_buffer(copy, bytes.size(), GL_MAP_READ_BIT)),
              bytes.size(), bytes.data());
}

void* map_buffer(const GlObject& buffer, std::size_t bytes, GLbitfield access) {
  void* data = is_gles() ? glMapBufferRange(BoundBuffer(buffer).target, 0, bytes, access)
                         : glMapNamedBufferRange(buffer.id(), 0, bytes, access);
  if (data == nullptr) check_gl("mapping a buffer");
  return data;
}

void unmap_buffer(const GlObject& buffer) {
  is_gles() ? glUnmapBuffer(BoundBuffer(buffer).target) : glUnmapNamedBuffer(buffer.id());
}

GlObject empty_vertex_array() { return GlObject::create(glGenVertexArrays, glDeleteVertexArrays); }

void require_storage_block(std::size_t bytes) {
  GLint64 most = 0;
  glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most);
  if (std::cmp_less_equal(bytes, most)) return;
  throw Unsupported(
      fmt::format(
          "a buffer of {} bytes is over GL's largest storage block, {} bytes; use a smaller size",
          bytes, most),
      Cause::kTooLarge);
}

int largest_group() {
  GLint in_all = 0;
  GLint in_a_row = 0;
  glGetIntegerv(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS, &in_all);
  glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_SIZE, 0, &in_a_row);
  return std::min(in_all, in_a_row);
}

MappedGlBuffer::MappedGlBuffer(std::size_t bytes, GLbitfield access) {
  const GLbitfield flags = access | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  buffer = gl_buffer(bytes, flags | GL_CLIENT_STORAGE_BIT);
  data = static_cast<std::byte*>(map_buffer(buffer, bytes, flags));
}

MappedGlBuffer::MappedGlBuffer(std::span<std::byte> pages) : data(pages.data()) {
  if (!gl_takes_own_pages()) {
    throw Unsupported("GL cannot use the program's own pages: it lacks GL_AMD_pinned_memory");
  }
  buffer = GlObject::create(glGenBuffers, glDeleteBuffers);
  glBindBuffer(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, buffer.id());
  glBufferData(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, pages.size(), data, GL_STREAM_READ);
  glBindBuffer(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, 0);
  if (glGetError() != GL_NO_ERROR) throw Unsupported("GL_AMD_pinned_memory refused the pages");
}

ResultBuffer::ResultBuffer(std::size_t bytes) : bytes_(bytes) {
  if (is_gles() && GLAD_GL_EXT_buffer_storage == 0) {
    buffer_ = gl_buffer(bytes, GL_MAP_READ_BIT);
    copy_.resize(bytes);
    return;
  }
  MappedGlBuffer mapped(bytes, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);
  buffer_ = std::move(mapped.buffer);
  mapped_ = mapped.data;
}

const std::byte* ResultBuffer::read() {
  if (mapped_ != nullptr) return mapped_;
  std::copy_n(static_cast<const std::byte*>(map_buffer(buffer_, bytes_, GL_MAP_READ_BIT)), bytes_,
              copy_.data());
  unmap_buffer(buffer_);
  return copy_.data();
}

void ResultBuffer::fill(std::uint8_t byte) {
  if (mapped_ == nullptr) return fill_buffer(buffer_, byte);
  std::fill_n(mapped_, bytes_, std::byte{byte});
}

GlObject gl_program(std::initializer_list<std::pair<GLenum, std::string>> shaders) {
  GlObject program(glCreateProgram(), [](GLsizei, const GLuint* id) { glDeleteProgram(*id); });
  std::string log;
  std::array<char, 2048> part{};
  for (const auto& [stage, source] : shaders) {
    const GLuint shader = glCreateShader(stage);
    const std::array texts = {is_gles() ? es::kShaderHead : "#version 450 core\n", source.c_str()};
    glShaderSource(shader, texts.size(), texts.data(), nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, part.size(), nullptr, part.data());
    log += part.data();
    glAttachShader(program.id(), shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program.id());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    glGetProgramInfoLog(program.id(), part.size(), nullptr, part.data());
    throw DriverError("a shader did not build: " + log + part.data());
  }
  return program;
}

void GlFence::place() {
  sync_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
  glFlush();
}

void GlFence::wait() {
  if (!sync_) return;
  constexpr GLuint64 kSecond = 1'000'000'000;
  GLenum state = GL_TIMEOUT_EXPIRED;
  while (state == GL_TIMEOUT_EXPIRED) state = glClientWaitSync(sync_.get(), 0, kSecond);
  if (state == GL_WAIT_FAILED) throw DriverError("glClientWaitSync gave GL_WAIT_FAILED");
  sync_.reset();
}

void GlFence::wait_until(std::chrono::steady_clock::time_point time) const {
  const std::chrono::nanoseconds left = time - std::chrono::steady_clock::now();
  if (sync_ && left.count() > 0) glClientWaitSync(sync_.get(), 0, left.count());
}

GlTimer::Point::Point() {
  GLint bits = is_gles() ? 0 : 64;
  if (is_gles() && GLAD_GL_EXT_disjoint_timer_query != 0) {
    glGetQueryivEXT(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);
  }
  if (bits > 0) query = GlObject::create(glGenQueries, glDeleteQueries);
}

void GlTimer::Point::mark() {
  if (query.id() != 0) {
    return (is_gles() ? glQueryCounterEXT : glQueryCounter)(query.id(), GL_TIMESTAMP);
  }
  glFinish();
  on_host = std::chrono::steady_clock::now();
}

std::int64_t GlTimer::Point::nanoseconds() const {
  if (query.id() == 0) return std::chrono::nanoseconds(on_host.time_since_epoch()).count();
  GLint64 time = 0;
  (is_gles() ? glGetQueryObjecti64vEXT : glGetQueryObjecti64v)(query.id(), GL_QUERY_RESULT, &time);
  return time;
}

double GlTimer::microseconds() const {
  return static_cast<double>(stop_.nanoseconds() - start_.nanoseconds()) / 1000;
}

}  // namespace glclbench
