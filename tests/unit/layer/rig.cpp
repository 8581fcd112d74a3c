#include "tests/unit/layer/rig.hpp"

#define GLFW_INCLUDE_NONE
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLFW/glfw3.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <stdexcept>

// From <GL/glx.h>, whose X11 macros clash with GoogleTest.
extern "C" void* glXGetCurrentContext();
extern "C" void* glXGetCurrentDisplay();

namespace glclbench::layer_test {
namespace {

constexpr std::array<size_t, 3> kOrigin{};

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

cl_context_properties property(const void* handle) {
  return reinterpret_cast<cl_context_properties>(handle);
}

std::vector<cl_context_properties> start_egl() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  require(eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API), "no EGL");
  const std::array attributes = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                 EGL_NONE};
  EGLContext context = eglCreateContext(display, nullptr, nullptr, attributes.data());
  require(context && eglMakeCurrent(display, nullptr, nullptr, context), "no GL 4.5 under EGL");
  return {CL_GL_CONTEXT_KHR, property(context), CL_EGL_DISPLAY_KHR, property(display)};
}

std::vector<cl_context_properties> start_glx() {
  require(glfwInit(), "no display");
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwMakeContextCurrent(glfwCreateWindow(1, 1, "", nullptr, nullptr));
  require(glXGetCurrentContext(), "no GL 4.5 under GLX");
  return {CL_GL_CONTEXT_KHR, property(glXGetCurrentContext()), CL_GLX_DISPLAY_KHR,
          property(glXGetCurrentDisplay())};
}

cl_platform_id find_platform() {
  const char* wanted = std::getenv("LAYER_TEST_PLATFORM");
  std::array<cl_platform_id, 16> platforms{};
  clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
  for (cl_platform_id platform : platforms) {
    if (platform == nullptr) break;
    std::string name(256, '\0');
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, name.size(), name.data(), nullptr);
    if (name.starts_with(wanted != nullptr ? wanted : "Portable")) return platform;
  }
  throw std::runtime_error("the OpenCL platform for this test is not installed");
}

size_t image_info(cl_mem image, cl_image_info name) {
  size_t value = 0;
  EXPECT_EQ(clGetImageInfo(image, name, sizeof(value), &value, nullptr), CL_SUCCESS);
  return value;
}

std::array<size_t, 3> region_of(cl_mem image) {
  return {image_info(image, CL_IMAGE_WIDTH), image_info(image, CL_IMAGE_HEIGHT),
          std::max({image_info(image, CL_IMAGE_DEPTH), image_info(image, CL_IMAGE_ARRAY_SIZE),
                    size_t{1}})};
}

size_t bytes_of(cl_mem image) {
  const auto [width, height, layers] = region_of(image);
  return width * height * layers * image_info(image, CL_IMAGE_ELEMENT_SIZE);
}

}  // namespace

Bytes pattern(std::size_t size, unsigned seed) {
  std::mt19937 random(seed);
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes) byte = random();
  return bytes;
}

GLuint make_texture(int width, int height, const void* pixels, Texels texels) {
  GLuint texture = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorage2D(texture, 1, texels.internal, width, height);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTextureSubImage2D(texture, 0, 0, 0, width, height, texels.order, texels.type, pixels);
  glFinish();
  return texture;
}

Bytes read_texture(GLuint texture, std::size_t size, Texels texels, int level) {
  Bytes bytes(size);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glGetTextureImage(texture, level, texels.order, texels.type, size, bytes.data());
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  return bytes;
}

Rig::Rig(const std::string& options, const std::string& fault, Window window) {
  setenv("OPENCL_LAYERS", LAYER_FILE, 1);
  setenv("GLCLBENCH_LAYER", options.c_str(), 1);
  setenv("GLCLBENCH_FAULT", fault.c_str(), 1);
  // OpenCL first: Mesa makes its LLVM global, and Oclgrind, built on another, would bind to it.
  platform = find_platform();
  properties = window == Window::kEgl ? start_egl() : start_glx();
  require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) == 0, "no CL device");
  properties.insert(properties.end(), {CL_CONTEXT_PLATFORM, property(platform), 0});
  context = clCreateContext(properties.data(), 1, &device, nullptr, nullptr, &context_error);
  if (context != nullptr) {
    queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, nullptr);
  }
}

std::string Rig::extensions() const {
  size_t size = 0;
  clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 0, nullptr, &size);
  std::string list(size, '\0');
  clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, size, list.data(), nullptr);
  return list;
}

clGetGLContextInfoKHR_fn Rig::context_info() const {
  return reinterpret_cast<clGetGLContextInfoKHR_fn>(
      clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR"));
}

cl_mem Rig::share(GLuint texture, cl_mem_flags access, GLenum target, int level) const {
  cl_mem image = clCreateFromGLTexture(context, access, target, level, texture, nullptr);
  require(image, "the texture was not shared");
  return image;
}

cl_int Rig::share_error(GLuint texture, GLenum target, int level) const {
  cl_int error = CL_SUCCESS;
  clCreateFromGLTexture(context, CL_MEM_READ_ONLY, target, level, texture, &error);
  return error;
}

cl_mem Rig::buffer(std::size_t size) const {
  Bytes zeros(size);
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, zeros.data(), nullptr);
}

cl_int Rig::acquire(cl_mem memory) const {
  return clEnqueueAcquireGLObjects(queue, 1, &memory, 0, nullptr, nullptr);
}

cl_int Rig::release(cl_mem memory) const {
  return clEnqueueReleaseGLObjects(queue, 1, &memory, 0, nullptr, nullptr);
}

Bytes Rig::read_buffer(cl_mem memory, std::size_t size) const {
  Bytes bytes(size);
  EXPECT_EQ(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, size, bytes.data(), 0, nullptr, nullptr),
            CL_SUCCESS);
  return bytes;
}

Bytes Rig::read_image(cl_mem image) const {
  Bytes bytes(bytes_of(image));
  EXPECT_EQ(clEnqueueReadImage(queue, image, CL_TRUE, kOrigin.data(), region_of(image).data(), 0, 0,
                               bytes.data(), 0, nullptr, nullptr),
            CL_SUCCESS);
  return bytes;
}

Bytes Rig::copy_image(cl_mem image) const {
  cl_mem copy = buffer(bytes_of(image));
  EXPECT_EQ(clEnqueueCopyImageToBuffer(queue, image, copy, kOrigin.data(), region_of(image).data(),
                                       0, 0, nullptr, nullptr),
            CL_SUCCESS);
  return read_buffer(copy, bytes_of(image));
}

void Rig::write_image(cl_mem image, const Bytes& pixels) const {
  EXPECT_EQ(clEnqueueWriteImage(queue, image, CL_TRUE, kOrigin.data(), region_of(image).data(), 0,
                                0, pixels.data(), 0, nullptr, nullptr),
            CL_SUCCESS);
}

Bytes Rig::fetch(cl_mem image) const {
  EXPECT_EQ(acquire(image), CL_SUCCESS);
  Bytes bytes = read_image(image);
  EXPECT_EQ(release(image), CL_SUCCESS);
  return bytes;
}

cl_int Rig::launch(const char* source, const char* name, cl_mem image, cl_mem other) const {
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  require(clBuildProgram(program, 1, &device, "", nullptr, nullptr) == 0, "no kernel");
  cl_kernel kernel = clCreateKernel(program, name, nullptr);
  const std::array<size_t, 2> group{1, 1};
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &image);
  clSetKernelArg(kernel, 1, sizeof(cl_mem), &other);
  return clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, region_of(image).data(), group.data(), 0,
                                nullptr, nullptr);
}

cl_int Rig::sample(cl_mem image, std::vector<float>& values) const {
  const char* source = R"(
      kernel void sample(read_only image2d_t image, global float4* out) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        out[at.y * get_image_width(image) + at.x] = read_imagef(image, at);
      })";
  const std::array<size_t, 3> region = region_of(image);
  values.assign(region[0] * region[1] * 4, -1);
  const size_t size = values.size() * sizeof(float);
  cl_mem out = buffer(size);
  if (const cl_int error = launch(source, "sample", image, out)) return error;
  return clEnqueueReadBuffer(queue, out, CL_TRUE, 0, size, values.data(), 0, nullptr, nullptr);
}

void isolated(const std::function<void()>& body) {
  std::fflush(nullptr);
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    EXPECT_NO_THROW(body());
    std::fflush(nullptr);
    _exit(testing::Test::HasFailure() ? 1 : 0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0) << "the test's process failed";
}

}  // namespace glclbench::layer_test
