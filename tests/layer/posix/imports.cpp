// cl_khr_external_memory and its semaphores, on pretend GPUs. An import is shared with the GL
// object that lies in the same allocation.
#include <dlfcn.h>
#include <unistd.h>

#include <array>
#include <span>

#include "tests/layer/boards.hpp"
#include "tests/layer/disguise.hpp"
#include "tests/layer/gl_side.hpp"
#include "tests/layer/hooks.hpp"
#include "tests/layer/posix/descriptors.hpp"
#include "tests/layer/shared_objects.hpp"
#include "tests/layer/state.hpp"

namespace glclbench::layer {
namespace {

// `inspect` checks the application's description against the GL object.
template <typename Inspect>
cl_mem import(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
              cl_int* error_out, Inspect inspect) {
  const Gpu* gpu = gpu_of(context);
  if (gpu == nullptr || properties[0] != gpu->maker->imported_handle || gl_is_elsewhere(gpu)) {
    return fail(error_out, refuse(CL_INVALID_PROPERTY, "the device does not import that handle"));
  }
  const auto descriptor = static_cast<int>(properties[1]);
  const auto object_in = reinterpret_cast<decltype(&glclbench_gl_object_in)>(
      dlsym(RTLD_DEFAULT, "glclbench_gl_object_in"));
  const auto shared = std::make_shared<Shared>();
  shared->context = context;
  shared->gl = current_gl_context();
  shared->name = object_in(allocation_of(descriptor));
  shared->access = flags;
  shared->imported = true;
  if (shared->name == 0) die("the layer needs GL to import an allocation before OpenCL does");
  if (const cl_int error = inspect(*shared)) return fail(error_out, error);
  cl_mem memory = adopt(shared, error_out);
  if (memory != nullptr) close(descriptor);
  return memory;
}

bool names_a_handle(const cl_mem_properties* properties) {
  return properties != nullptr && properties[0] != 0;
}

cl_mem import_buffer(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                     size_t size, void* host, cl_int* error_out) {
  if (!names_a_handle(properties)) {
    return state().own.clCreateBuffer(context, flags, size, host, error_out);
  }
  if (state().options.dma_buf == "khr" && properties[0] == kDmaBufHandle) {
    return import_dma_buf(context, static_cast<int>(properties[1]), flags, size, error_out);
  }
  return import(context, properties, flags, error_out, [&](Shared& shared) {
    if (const cl_int error = inspect_buffer(shared)) return error;
    if (size != shared.bytes) die("OpenCL and GL import one buffer with different sizes");
    return CL_SUCCESS;
  });
}

cl_mem import_image(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                    const cl_image_format* format, const cl_image_desc* shape, void* host,
                    cl_int* error_out) {
  if (!names_a_handle(properties)) {
    return state().own.clCreateImage(context, flags, format, shape, host, error_out);
  }
  return import(context, properties, flags, error_out, [&](Shared& shared) {
    if (const cl_int error = inspect_imported_texture(shared)) return error;
    const auto facts = [](const cl_image_desc& image, const cl_image_format& pixels) {
      return std::array<std::size_t, 7>{image.image_type,
                                        image.image_width,
                                        image.image_height,
                                        image.image_depth,
                                        image.image_array_size,
                                        pixels.image_channel_order,
                                        pixels.image_channel_data_type};
    };
    // A real driver would deliver garbage.
    if (facts(*shape, *format) != facts(shape_of(shared), shared.format->reported)) {
      die("OpenCL imports GL's " + shared.describe() + " with another shape or format");
    }
    return CL_SUCCESS;
  });
}

template <auto HandOver>
cl_int hand_over_imports(cl_command_queue queue, cl_uint count, const cl_mem* handles,
                         cl_uint wait_count, const cl_event* waits, cl_event* event) {
  return HandOver(Origin::kImport, {queue, wait_count, waits, event}, count, handles);
}

// A semaphore's handle points to its descriptor.
int* create_semaphore(cl_context /*context*/, const cl_ulong* properties, cl_int* error_out) {
  for (; properties[0] != 0; properties += 2) {
    if (properties[0] != CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR) continue;
    if (error_out != nullptr) *error_out = CL_SUCCESS;
    return new int(static_cast<int>(properties[1]));
  }
  return fail(error_out, CL_INVALID_PROPERTY);
}

cl_int release_semaphore(const int* semaphore) {
  close(*semaphore);
  delete semaphore;
  return CL_SUCCESS;
}

template <auto Use>
cl_int use_semaphores(cl_command_queue queue, cl_uint count, int* const* semaphores,
                      const cl_ulong* /*payloads*/, cl_uint wait_count, const cl_event* waits,
                      cl_event* event) {
  for (const int* semaphore : std::span(semaphores, count)) Use(*semaphore);
  log_line("semaphore");
  return Command{queue, wait_count, waits, event}.skip();
}

}  // namespace

void* import_function(const Maker& maker, std::string_view name) {
  const auto address = [](auto* function) { return reinterpret_cast<void*>(function); };
  if (maker.imported_handle == 0) return nullptr;
  if (name == "clEnqueueAcquireExternalMemObjectsKHR") {
    return address(&hand_over_imports<acquire_objects>);
  }
  if (name == "clEnqueueReleaseExternalMemObjectsKHR") {
    return address(&hand_over_imports<release_objects>);
  }
  if (!maker.semaphores) return nullptr;
  if (name == "clCreateSemaphoreWithPropertiesKHR") return address(create_semaphore);
  if (name == "clReleaseSemaphoreKHR") return address(release_semaphore);
  if (name == "clEnqueueSignalSemaphoresKHR") return address(&use_semaphores<signal_semaphore>);
  if (name == "clEnqueueWaitSemaphoresKHR") return address(&use_semaphores<wait_for_semaphore>);
  return nullptr;
}

void hook_imports(cl_icd_dispatch& table) {
  table.clCreateBufferWithProperties = import_buffer;
  table.clCreateImageWithProperties = import_image;
}

}  // namespace glclbench::layer
