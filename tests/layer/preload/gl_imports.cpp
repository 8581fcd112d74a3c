// GL's side of external memory. An imported texture or buffer gets ordinary storage, and the layer
// finds it by its allocation.
#include <GL/glcorearb.h>
#include <unistd.h>

#include <map>

#include "tests/layer/posix/descriptors.hpp"
#include "tests/layer/preload/preload.hpp"

namespace glclbench::layer {
namespace {

struct GlImports {
  std::map<GLuint, std::uint64_t> allocations;  // by memory object
  std::map<std::uint64_t, GLuint> objects;      // by allocation
  std::map<GLuint, int> semaphores;
  GLuint last_semaphore = 0;
};

GlImports& gl_imports() {
  static GlImports imports;
  return imports;
}

void import_memory(GLuint memory, GLuint64 /*size*/, GLenum /*type*/, GLint descriptor) {
  gl_imports().allocations[memory] = allocation_of(descriptor);
  close(descriptor);
}

void place(GLuint object, GLuint memory) {
  gl_imports().objects[gl_imports().allocations.at(memory)] = object;
}

void store_2d(GLuint texture, GLsizei levels, GLenum format, GLsizei width, GLsizei height,
              GLuint memory, GLuint64 /*offset*/) {
  driver<PFNGLTEXTURESTORAGE2DPROC>("glTextureStorage2D")(texture, levels, format, width, height);
  place(texture, memory);
}

void store_3d(GLuint texture, GLsizei levels, GLenum format, GLsizei width, GLsizei height,
              GLsizei depth, GLuint memory, GLuint64 /*offset*/) {
  driver<PFNGLTEXTURESTORAGE3DPROC>("glTextureStorage3D")(texture, levels, format, width, height,
                                                          depth);
  place(texture, memory);
}

void store_buffer(GLuint buffer, GLsizeiptr size, GLuint memory, GLuint64 /*offset*/) {
  driver<PFNGLNAMEDBUFFERSTORAGEPROC>("glNamedBufferStorage")(buffer, size, nullptr, 0);
  place(buffer, memory);
}

void make_semaphores(GLsizei count, GLuint* names) {
  std::generate_n(names, count, [] { return ++gl_imports().last_semaphore; });
}

void delete_semaphores(GLsizei count, const GLuint* names) {
  std::for_each_n(names, count, [](GLuint name) {
    if (const auto entry = gl_imports().semaphores.extract(name)) close(entry.mapped());
  });
}

void import_semaphore(GLuint name, GLenum /*type*/, GLint descriptor) {
  gl_imports().semaphores[name] = descriptor;
}

template <auto Use>
void use_gl_semaphore(GLuint name, GLuint, const GLuint*, GLuint, const GLuint*, const GLenum*) {
  Use(gl_imports().semaphores.at(name));
}

}  // namespace

NamedFunction::Address gl_import_function(std::string_view name) {
  return find_named({{"glImportMemoryFdEXT", import_memory},
                     {"glTextureStorageMem2DEXT", store_2d},
                     {"glTextureStorageMem3DEXT", store_3d},
                     {"glNamedBufferStorageMemEXT", store_buffer},
                     {"glGenSemaphoresEXT", make_semaphores},
                     {"glDeleteSemaphoresEXT", delete_semaphores},
                     {"glImportSemaphoreFdEXT", import_semaphore},
                     {"glSignalSemaphoreEXT", &use_gl_semaphore<signal_semaphore>},
                     {"glWaitSemaphoreEXT", &use_gl_semaphore<wait_for_semaphore>}},
                    name);
}

}  // namespace glclbench::layer

unsigned glclbench_gl_object_in(std::uint64_t allocation) {
  return glclbench::layer::gl_imports().objects[allocation];
}
