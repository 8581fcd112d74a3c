// A GL context and a sharing CL context under the layer, in a process of their own.
#pragma once

#include <CL/cl_gl.h>
#include <GL/glcorearb.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace glclbench::layer_test {

using Bytes = std::vector<std::uint8_t>;

// Bytes without a short period.
Bytes pattern(std::size_t size, unsigned seed = 1);

struct Texels {
  GLenum internal = GL_RGBA8;
  GLenum order = GL_RGBA;
  GLenum type = GL_UNSIGNED_BYTE;
};

GLuint make_texture(int width, int height, const void* pixels, Texels texels = {});

// All layers or faces of one level.
Bytes read_texture(GLuint texture, std::size_t size, Texels texels = {}, int level = 0);

enum class Window { kEgl, kGlx };

// It frees nothing: each test's process ends with the test.
struct Rig {
  // Loads the layer with these values of GLCLBENCH_LAYER and GLCLBENCH_FAULT.
  explicit Rig(const std::string& options = "", const std::string& fault = "",
               Window window = Window::kEgl);

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  std::vector<cl_context_properties> properties;
  cl_int context_error = CL_SUCCESS;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;

  [[nodiscard]] std::string extensions() const;
  [[nodiscard]] clGetGLContextInfoKHR_fn context_info() const;
  [[nodiscard]] cl_mem share(GLuint texture, cl_mem_flags access = CL_MEM_READ_ONLY,
                             GLenum target = GL_TEXTURE_2D, int level = 0) const;
  [[nodiscard]] cl_int share_error(GLuint texture, GLenum target = GL_TEXTURE_2D,
                                   int level = 0) const;
  [[nodiscard]] cl_mem buffer(std::size_t size) const;
  cl_int acquire(cl_mem memory) const;
  cl_int release(cl_mem memory) const;

  [[nodiscard]] Bytes read_buffer(cl_mem memory, std::size_t size) const;
  [[nodiscard]] Bytes read_image(cl_mem image) const;
  [[nodiscard]] Bytes copy_image(cl_mem image) const;
  void write_image(cl_mem image, const Bytes& pixels) const;
  // Acquires, reads and releases.
  [[nodiscard]] Bytes fetch(cl_mem image) const;
  // Runs the source's one kernel, `name`, on the two arguments, once for each pixel of the first.
  cl_int launch(const char* source, const char* name, cl_mem image, cl_mem other) const;
  // Runs the kernel `sample`, which stores what read_imagef gives for every pixel.
  cl_int sample(cl_mem image, std::vector<float>& values) const;
};

// A loader reads its layers once, so `body` runs in a child process, where its expectations count.
void isolated(const std::function<void()>& body);

}  // namespace glclbench::layer_test
