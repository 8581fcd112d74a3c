// What platforms and devices say about themselves.
#include <algorithm>
#include <csignal>
#include <string_view>

#include "tests/layer/boards.hpp"
#include "tests/layer/calls.hpp"
#include "tests/layer/disguise.hpp"
#include "tests/layer/faults.hpp"
#include "tests/layer/hooks.hpp"

namespace glclbench::layer {
namespace {

cl_int get_device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                      cl_device_id* devices, cl_uint* count) {
  if (strikes(FaultKind::kCrashListing, {platform})) crash(SIGSEGV);
  if (strikes(FaultKind::kHangListing, {platform})) hang();
  return next().clGetDeviceIDs(platform, type, capacity, devices, count);
}

std::string extensions_of(cl_device_id device) {
  std::string list = text_info(next().clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS);
  if (const Gpu* gpu = gpu_of(device)) list += gpu->maker->extensions;
  if (!state().options.unlisted) list += " cl_khr_gl_sharing";
  if (state().options.gl_event) list += " cl_khr_gl_event";
  if (state().options.egl_event) list += " cl_khr_egl_event";
  if (state().options.sync_fd) list += " cl_khr_external_semaphore_sync_fd";
  if (state().options.dma_buf == "khr") list += " cl_khr_external_memory_dma_buf";
  if (state().options.dma_buf == "arm") list += " cl_arm_import_memory_dma_buf";
  return list + " cl_glclbench_emulated";
}

cl_int get_device_info(cl_device_id device, cl_device_info name, size_t capacity, void* out,
                       size_t* size) {
  const Reply reply{capacity, out, size};
  const auto query = next().clGetDeviceInfo;
  if (info<cl_device_type>(query, device, CL_DEVICE_TYPE) == 0) return CL_INVALID_DEVICE;
  if (const Gpu* gpu = gpu_of(device)) {
    if (const auto answer = disguised_info(*gpu, name, reply)) return *answer;
  }
  if (name == CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR &&
      state().options.dma_buf == "khr") {
    return reply.value(kDmaBufHandle);
  }
  switch (name) {
    case CL_DEVICE_EXTENSIONS:
      return reply.text(extensions_of(device));
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
      return reply.value(
          std::min<cl_ulong>(info<cl_ulong>(query, device, name), state().options.max_alloc));
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
      return reply.value(
          std::min<size_t>(info<size_t>(query, device, name), state().options.max_image));
    default:
      return query(device, name, capacity, out, size);
  }
}

void* get_extension_function(cl_platform_id platform, const char* function) {
  const std::string_view name = function == nullptr ? "" : function;
  const cl_icd_dispatch& own = state().own;
  if (name == "clGetGLContextInfoKHR") {
    if (strikes(FaultKind::kNullEntry, {platform})) return nullptr;
    return reinterpret_cast<void*>(own.clGetGLContextInfoKHR);
  }
  if (name == "clCreateEventFromGLsyncKHR") {
    if (!state().options.gl_event) return nullptr;
    return reinterpret_cast<void*>(own.clCreateEventFromGLsyncKHR);
  }
  if (void* address = board_function(name)) return address;
  if (const Maker* maker = maker_of(platform)) {
    if (void* address = import_function(*maker, name)) return address;
  }
  return next().clGetExtensionFunctionAddressForPlatform(platform, function);
}

}  // namespace

void hook_devices(cl_icd_dispatch& table) {
  table.clGetDeviceIDs = get_device_ids;
  table.clGetDeviceInfo = get_device_info;
  table.clGetExtensionFunctionAddressForPlatform = get_extension_function;
}

}  // namespace glclbench::layer
