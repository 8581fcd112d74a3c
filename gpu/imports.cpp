#include "gpu/imports.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <array>

#include "gpu/cl_devices.hpp"
#include "gpu/cl_images.hpp"
#include "gpu/errors.hpp"

namespace glclbench {
namespace {

template <typename Function>
Function required_function(const ClContext& cl, const char* name) {
  const auto function = cl_extension_function<Function>(cl.device(), name);
  if (function == nullptr) {
    throw Unsupported(fmt::format(
        "{} cannot import from Vulkan ({} is null). It takes a driver with cl_khr_external_memory.",
        cl.info().platform, name));
  }
  return function;
}

#define REQUIRED(cl, name) required_function<name##_fn>(cl, #name)

void check_cl(cl_int code, const char* call) {
  if (code != CL_SUCCESS) throw cl::Error(code, call);
}

void require_gl_import(const char* call) try { check_gl(call); } catch (const DriverError& error) {
  throw Unsupported(fmt::format("{}; GL and Vulkan must come from one driver", error.what()));
}

constexpr GLenum kSharedLayout = GL_LAYOUT_GENERAL_EXT;

}  // namespace

ClImporter::ClImporter(const ClContext& cl)
    : cl_(cl),
      create_image_(
          reinterpret_cast<CreateImage>(dlsym(RTLD_DEFAULT, "clCreateImageWithProperties"))),
      acquire_(REQUIRED(cl, clEnqueueAcquireExternalMemObjectsKHR)),
      release_(REQUIRED(cl, clEnqueueReleaseExternalMemObjectsKHR)) {
  if (create_image_ == nullptr)
    throw Unsupported("importing takes an OpenCL 3.0 loader; update it");
}

cl::Image2D ClImporter::image(const Exportable& memory, const Format& format, Size size) const {
  const cl::ImageFormat image_format = stored_image_format(format);
  cl_image_desc shape{};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = size.width;
  shape.image_height = size.height;
  const std::array<cl_ulong, 3> properties = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR,
                                              static_cast<cl_ulong>(memory.new_fd()), 0};
  cl_int code = CL_SUCCESS;
  cl_mem image = create_image_(cl_.context()(), properties.data(), CL_MEM_READ_ONLY, &image_format,
                               &shape, nullptr, &code);
  if (code != CL_SUCCESS) refuse("clCreateImageWithProperties", code);
  return cl::Image2D(image);
}

void ClImporter::acquire(const cl::CommandQueue& queue, const cl::Memory& memory,
                         cl::Event* event) const {
  check_cl(acquire_(queue(), 1, &memory(), 0, nullptr, event != nullptr ? &(*event)() : nullptr),
           "clEnqueueAcquireExternalMemObjectsKHR");
}

void ClImporter::release(const cl::CommandQueue& queue, const cl::Memory& memory,
                         cl::Event* event) const {
  check_cl(release_(queue(), 1, &memory(), 0, nullptr, event != nullptr ? &(*event)() : nullptr),
           "clEnqueueReleaseExternalMemObjectsKHR");
}

GlObject import_into_gl(const Exportable& memory) {
  if (GLAD_GL_EXT_memory_object_fd == 0) {
    throw Unsupported("GL cannot import memory. It takes a driver with GL_EXT_memory_object_fd.");
  }
  GlObject object = GlObject::create(glCreateMemoryObjectsEXT, glDeleteMemoryObjectsEXT);
  const GLint dedicated = GL_TRUE;
  glMemoryObjectParameterivEXT(object.id(), GL_DEDICATED_MEMORY_OBJECT_EXT, &dedicated);
  glImportMemoryFdEXT(object.id(), memory.bytes, GL_HANDLE_TYPE_OPAQUE_FD_EXT, memory.new_fd());
  require_gl_import("glImportMemoryFdEXT");
  return object;
}

SharedSemaphore::SharedSemaphore(const VulkanDevice& vulkan, const ClContext& cl)
    : exported_(vulkan.semaphore()),
      signal_(REQUIRED(cl, clEnqueueSignalSemaphoresKHR)),
      wait_(REQUIRED(cl, clEnqueueWaitSemaphoresKHR)) {
  const auto create = REQUIRED(cl, clCreateSemaphoreWithPropertiesKHR);
  const auto release = REQUIRED(cl, clReleaseSemaphoreKHR);
  if (GLAD_GL_EXT_semaphore_fd == 0) throw Unsupported("GL lacks GL_EXT_semaphore_fd");
  gl_ = GlObject::create(glGenSemaphoresEXT, glDeleteSemaphoresEXT);
  glImportSemaphoreFdEXT(gl_.id(), GL_HANDLE_TYPE_OPAQUE_FD_EXT, exported_.new_fd());
  require_gl_import("glImportSemaphoreFdEXT");
  const std::array<cl_semaphore_properties_khr, 5> properties = {
      CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
      static_cast<cl_ulong>(exported_.new_fd()), 0};
  cl_int code = CL_SUCCESS;
  cl_semaphore_khr handle = create(cl.context()(), properties.data(), &code);
  if (code != CL_SUCCESS) refuse("clCreateSemaphoreWithPropertiesKHR", code);
  cl_.reset(handle, release);
}

void SharedSemaphore::signal_from_gl(const Texture& texture) const {
  const GLuint id = texture.id();
  glSignalSemaphoreEXT(gl_.id(), 0, nullptr, 1, &id, &kSharedLayout);
  glFlush();
}

void SharedSemaphore::wait_in_gl(const Texture& texture) const {
  const GLuint id = texture.id();
  glWaitSemaphoreEXT(gl_.id(), 0, nullptr, 1, &id, &kSharedLayout);
}

void SharedSemaphore::signal_from_cl(const cl::CommandQueue& queue) const {
  cl_semaphore_khr handle = cl_.get();
  check_cl(signal_(queue(), 1, &handle, nullptr, 0, nullptr, nullptr),
           "clEnqueueSignalSemaphoresKHR");
}

void SharedSemaphore::wait_in_cl(const cl::CommandQueue& queue) const {
  cl_semaphore_khr handle = cl_.get();
  check_cl(wait_(queue(), 1, &handle, nullptr, 0, nullptr, nullptr), "clEnqueueWaitSemaphoresKHR");
}

}  // namespace glclbench
