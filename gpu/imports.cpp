#include "gpu/imports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gpu/cl_devices.hpp"
#include "gpu/cl_images.hpp"
#include "gpu/errors.hpp"
#include "gpu/handles.hpp"
#include "platform/library.hpp"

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

void require_gl_import(const char* call) try { check_gl(call); } catch (const DriverError& error) {
  throw Unsupported(fmt::format("{}; GL and Vulkan must come from one driver", error.what()));
}

// Recent headers no longer name it.
constexpr cl_uint kDmaBufHandle = 0x2067;

bool takes_handle(const ClContext& cl, cl_uint type) {
  std::vector<cl_uint> types(16);
  clGetDeviceInfo(cl.device()(), CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR,
                  types.size() * sizeof(cl_uint), types.data(), nullptr);
  return std::count(types.begin(), types.end(), type) > 0;
}

// A driver that does not say which handles it imports is offered an opaque one.
HandleType importable_handle(const ClContext& cl) {
  return imports_dma_bufs(cl) && !takes_handle(cl, opaque_handle().cl_memory) ? HandleType::kDmaBuf
                                                                              : HandleType::kOpaque;
}

cl_image_desc imported_shape(const Surface& surface) {
  if (surface.kind == TextureKind::kRenderbuffer) {
    throw Unsupported("GL imports memory into textures and buffers, but not into renderbuffers");
  }
  if (surface.levels() > 1) {
    throw Unsupported("an imported CL image starts at level 0, so it cannot be another mip level");
  }
  cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D};
  shape.image_width = surface.level_size(0).width;
  shape.image_height = surface.level_size(0).height;
  if (surface.kind == TextureKind::k3d) {
    shape.image_type = CL_MEM_OBJECT_IMAGE3D;
    shape.image_depth = surface.info().layers;
  } else if (surface.info().layers > 1) {
    shape.image_type = CL_MEM_OBJECT_IMAGE2D_ARRAY;
    shape.image_array_size = surface.info().layers;
  }
  return shape;
}

Exportable importable_image(const VulkanDevice& vulkan, const ClImporter& importer,
                            const Surface& surface) {
  if (importer.handle_type() == HandleType::kDmaBuf) {
    throw Unsupported(
        "the CL driver imports only dma-bufs, which do not tell it how an image is tiled");
  }
  imported_shape(surface);
  return vulkan.image_memory(surface);
}

using MemoryCall = clEnqueueAcquireExternalMemObjectsKHR_fn;

void enqueue_on(MemoryCall call, const char* name, const cl::CommandQueue& queue,
                std::span<const cl::Memory> objects, cl::Event* event,
                std::span<const cl::Event> after = {}) {
  std::vector<cl_event> waits;
  for (const cl::Event& wait : after) waits.push_back(wait());
  std::vector<cl_mem> handles;
  for (const cl::Memory& object : objects) handles.push_back(object());
  check_cl(call(queue(), handles.size(), handles.data(), waits.size(),
                waits.empty() ? nullptr : waits.data(), event != nullptr ? &(*event)() : nullptr),
           name);
}

void call_gl_semaphore(PFNGLSIGNALSEMAPHOREEXTPROC call, const GlObject& semaphore,
                       const GuardedObjects& objects) {
  const std::vector<GLenum> layouts(objects.textures.size(), GL_LAYOUT_GENERAL_EXT);
  call(semaphore.id(), objects.buffers.size(), objects.buffers.data(), objects.textures.size(),
       objects.textures.data(), layouts.data());
}

}  // namespace

bool imports_dma_bufs(const ClContext& cl) { return takes_handle(cl, kDmaBufHandle); }

ClImporter::ClImporter(const ClContext& cl) : ClImporter(cl, importable_handle(cl)) {}

ClImporter::ClImporter(const ClContext& cl, HandleType type)
    : cl_(cl),
      acquire_(REQUIRED(cl, clEnqueueAcquireExternalMemObjectsKHR)),
      release_(REQUIRED(cl, clEnqueueReleaseExternalMemObjectsKHR)),
      handle_type_(type) {}

// `create(function, properties, code)` calls the loader's function of the name `call`.
template <typename Create>
cl_mem ClImporter::import(const Exportable& memory, const char* call, Create create) const {
  void* function = find_symbol(call);
  if (function == nullptr) throw Unsupported("importing takes an OpenCL 3.0 loader; update it");
  cl_mem object = nullptr;
  memory.lend(handle_type_, [&](std::intptr_t handle) {
    const std::array<cl_ulong, 3> properties = {
        handle_type_ == HandleType::kDmaBuf ? kDmaBufHandle : opaque_handle().cl_memory,
        static_cast<cl_ulong>(handle), 0};
    cl_int code = CL_SUCCESS;
    object = create(function, properties.data(), &code);
    if (code != CL_SUCCESS) refuse(call, code);
  });
  return object;
}

cl::ImageGL ClImporter::image(const Exportable& memory, const Surface& surface,
                              cl_mem_flags access) const {
  using Function = cl_mem (*)(cl_context, const cl_ulong*, cl_mem_flags, const cl_image_format*,
                              const cl_image_desc*, void*, cl_int*);
  const cl::ImageFormat format = stored_image_format(surface.format);
  const cl_image_desc shape = imported_shape(surface);
  return cl::ImageGL(import(memory, "clCreateImageWithProperties",
                            [&](void* function, const cl_ulong* properties, cl_int* code) {
                              return reinterpret_cast<Function>(function)(
                                  cl_.context()(), properties, access, &format, &shape, nullptr,
                                  code);
                            }));
}

cl::Image2D ClImporter::image(const Exportable& memory, const Format& format, Size size) const {
  return cl::Image2D(image(memory, {format, size}, CL_MEM_READ_ONLY)(), true);
}

cl::Buffer ClImporter::buffer(const Exportable& memory, std::size_t bytes,
                              cl_mem_flags access) const {
  using Function = cl_mem (*)(cl_context, const cl_ulong*, cl_mem_flags, size_t, void*, cl_int*);
  return cl::Buffer(import(memory, "clCreateBufferWithProperties",
                           [&](void* function, const cl_ulong* properties, cl_int* code) {
                             return reinterpret_cast<Function>(function)(
                                 cl_.context()(), properties, access, bytes, nullptr, code);
                           }));
}

void ClImporter::acquire(const cl::CommandQueue& queue, std::span<const cl::Memory> objects,
                         cl::Event* event, std::span<const cl::Event> after) const {
  enqueue_on(acquire_, "clEnqueueAcquireExternalMemObjectsKHR", queue, objects, event, after);
}

void ClImporter::release(const cl::CommandQueue& queue, std::span<const cl::Memory> objects,
                         cl::Event* event) const {
  enqueue_on(release_, "clEnqueueReleaseExternalMemObjectsKHR", queue, objects, event);
}

GlObject import_into_gl(const Exportable& memory) {
  require_gl_memory_handles();
  GlObject object = GlObject::create(glCreateMemoryObjectsEXT, glDeleteMemoryObjectsEXT);
  const GLint dedicated = GL_TRUE;
  glMemoryObjectParameterivEXT(object.id(), GL_DEDICATED_MEMORY_OBJECT_EXT, &dedicated);
  memory.lend(HandleType::kOpaque, [&](std::intptr_t handle) {
    require_gl_import(import_gl_memory(object.id(), memory.bytes, handle));
  });
  return object;
}

ImportedTexture::ImportedTexture(const VulkanDevice& vulkan, const ClImporter& importer,
                                 const Surface& surface, cl_mem_flags access)
    : memory(importable_image(vulkan, importer, surface)),
      gl_memory(import_into_gl(memory)),
      texture(surface, gl_memory.id()),
      image(importer.image(memory, surface, access)) {}

ImportedBuffer::ImportedBuffer(const VulkanDevice& vulkan, const ClImporter& importer,
                               std::size_t bytes, cl_mem_flags access)
    : memory(vulkan.buffer_memory(bytes, importer.handle_type())),
      gl_memory(import_into_gl(memory)),
      gl(GlObject::create(is_gles() ? glGenBuffers : glCreateBuffers, glDeleteBuffers)) {
  is_gles() ? glBufferStorageMemEXT(BoundBuffer(gl).target, bytes, gl_memory.id(), 0)
            : glNamedBufferStorageMemEXT(gl.id(), bytes, gl_memory.id(), 0);
  require_gl_import("glBufferStorageMemEXT");
  cl = importer.buffer(memory, bytes, access);
}

SharedSemaphore::SharedSemaphore(const VulkanDevice& vulkan, const ClContext& cl)
    : exported_(vulkan.semaphore()),
      signal_(REQUIRED(cl, clEnqueueSignalSemaphoresKHR)),
      wait_(REQUIRED(cl, clEnqueueWaitSemaphoresKHR)) {
  const auto create = REQUIRED(cl, clCreateSemaphoreWithPropertiesKHR);
  const auto release = REQUIRED(cl, clReleaseSemaphoreKHR);
  require_gl_semaphore_handles();
  gl_ = GlObject::create(glGenSemaphoresEXT, glDeleteSemaphoresEXT);
  exported_.lend(HandleType::kOpaque, [&](std::intptr_t handle) {
    require_gl_import(import_gl_semaphore(gl_.id(), handle));
  });
  exported_.lend(HandleType::kOpaque, [&](std::intptr_t handle) {
    const std::array<cl_semaphore_properties_khr, 5> properties = {
        CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, opaque_handle().cl_semaphore,
        static_cast<cl_ulong>(handle), 0};
    cl_int code = CL_SUCCESS;
    cl_semaphore_khr semaphore = create(cl.context()(), properties.data(), &code);
    if (code != CL_SUCCESS) refuse("clCreateSemaphoreWithPropertiesKHR", code);
    cl_.reset(semaphore, release);
  });
}

void SharedSemaphore::signal_from_gl(const GuardedObjects& objects) const {
  call_gl_semaphore(glSignalSemaphoreEXT, gl_, objects);
  glFlush();
}

void SharedSemaphore::wait_in_gl(const GuardedObjects& objects) const {
  call_gl_semaphore(glWaitSemaphoreEXT, gl_, objects);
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
