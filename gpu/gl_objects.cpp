#include "gpu/gl_objects.hpp"

#include <fmt/format.h>

#include <array>

#include "gpu/errors.hpp"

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
  GlObject buffer = GlObject::create(glCreateBuffers, glDeleteBuffers);
  glNamedBufferStorage(buffer.id(), bytes, data, flags);
  check_gl("glNamedBufferStorage");
  return buffer;
}

void fill_buffer(const GlObject& buffer, std::uint8_t byte) {
  glClearNamedBufferData(buffer.id(), GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, &byte);
}

void write_buffer(const GlObject& buffer, std::span<const std::byte> bytes) {
  glNamedBufferSubData(buffer.id(), 0, bytes.size(), bytes.data());
}

void copy_buffer(const GlObject& from, const GlObject& to, std::size_t bytes) {
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  glCopyNamedBufferSubData(from.id(), to.id(), 0, 0, bytes);
}

// Through a copy: a driver may move a buffer that the host reads into slower host memory.
void read_buffer(const GlObject& buffer, std::span<std::byte> bytes) {
  const GlObject copy = gl_buffer(bytes.size(), GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
  copy_buffer(buffer, copy, bytes.size());
  glGetNamedBufferSubData(copy.id(), 0, bytes.size(), bytes.data());
}

void* map_buffer(const GlObject& buffer, std::size_t bytes, GLbitfield access) {
  void* data = glMapNamedBufferRange(buffer.id(), 0, bytes, access);
  if (data == nullptr) check_gl("glMapNamedBufferRange");
  return data;
}

void unmap_buffer(const GlObject& buffer) { glUnmapNamedBuffer(buffer.id()); }

GlObject empty_vertex_array() {
  return GlObject::create(glCreateVertexArrays, glDeleteVertexArrays);
}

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

GlObject gl_program(std::initializer_list<std::pair<GLenum, std::string>> shaders) {
  GlObject program(glCreateProgram(), [](GLsizei, const GLuint* id) { glDeleteProgram(*id); });
  std::string log;
  std::array<char, 2048> part{};
  for (const auto& [stage, source] : shaders) {
    const GLuint shader = glCreateShader(stage);
    const std::array texts = {"#version 450 core\n", source.c_str()};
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

double GlTimer::microseconds() const {
  GLint64 start = 0;
  GLint64 stop = 0;
  glGetQueryObjecti64v(start_.id(), GL_QUERY_RESULT, &start);
  glGetQueryObjecti64v(stop_.id(), GL_QUERY_RESULT, &stop);
  return static_cast<double>(stop - start) / 1000;
}

}  // namespace glclbench
