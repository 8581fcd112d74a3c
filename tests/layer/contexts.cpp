// CL contexts that name a GL context. The driver never sees the GL properties.
#include <bit>
#include <csignal>
#include <vector>

#include "tests/layer/calls.hpp"
#include "tests/layer/disguise.hpp"
#include "tests/layer/faults.hpp"
#include "tests/layer/gl_side.hpp"
#include "tests/layer/hooks.hpp"
#include "tests/layer/messages.hpp"

namespace glclbench::layer {
namespace {

using Notify = void (*)(const char*, const void*, size_t, void*);

struct Properties {
  GlContext gl;
  cl_platform_id platform = nullptr;
  std::vector<cl_context_properties> rest;

  explicit Properties(const cl_context_properties* list) {
    for (; list != nullptr && list[0] != 0; list += 2) {
      if (list[0] == CL_GL_CONTEXT_KHR) {
        gl.handle = list[1];
      } else if (list[0] == CL_GLX_DISPLAY_KHR) {
        gl.glx_display = list[1];
      } else if (list[0] == CL_EGL_DISPLAY_KHR) {
        gl.egl_display = list[1];
      } else if (list[0] == CL_WGL_HDC_KHR) {
        gl.wgl_dc = list[1];
      } else {
        if (list[0] == CL_CONTEXT_PLATFORM) platform = std::bit_cast<cl_platform_id>(list[1]);
        rest.insert(rest.end(), list, list + 2);
      }
    }
    if (!rest.empty()) rest.push_back(0);
  }
  [[nodiscard]] const cl_context_properties* for_driver() const {
    return rest.empty() ? nullptr : rest.data();
  }
};

cl_int check_gl(const GlContext& gl) {
  if (gl.glx_display != 0 && gl.egl_display != 0) {
    return refuse(CL_INVALID_OPERATION, "both a GLX and an EGL display are given");
  }
  if (gl.egl_display != 0 && state().options.glx_only) return CL_INVALID_OPERATION;
  if (gl.handle == 0 || gl != current_gl_context()) {
    return refuse(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR,
                  "the properties do not name the current GL context and its display");
  }
  return CL_SUCCESS;
}

bool accepts_gl(cl_device_id device) {
  const Gpu* gpu = gpu_of(device);
  return !gl_is_elsewhere(gpu) || gpu->maker->trusts_any_gl;
}

cl_int check_creation(const GlContext& gl, const Site& site) {
  if (strikes(FaultKind::kHangContext, site)) hang();
  fork_helper();
  if (gl == GlContext{}) return CL_SUCCESS;
  return strikes(FaultKind::kContext9999, site) ? -9999 : check_gl(gl);
}

// Entries outlive the application's last reference, since a queue may keep the context alive. A new
// context at the same address replaces the entry.
cl_context remember(cl_context context, const GlContext& gl) {
  const std::lock_guard lock(state().mutex);
  if (context != nullptr) state().contexts[context] = {gl};
  return context;
}

cl_context create_context(const cl_context_properties* list, cl_uint count,
                          const cl_device_id* devices, Notify notify, void* user,
                          cl_int* error_out) {
  if (count == 0 || devices == nullptr) return fail(error_out, CL_INVALID_VALUE);
  const Properties properties(list);
  if (const cl_int error = check_creation(properties.gl, {devices[0]})) {
    return fail(error_out, error);
  }
  if (properties.gl.handle != 0 && !accepts_gl(devices[0])) {
    return fail(error_out, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  }
  return remember(
      next().clCreateContext(properties.for_driver(), count, devices, notify, user, error_out),
      properties.gl);
}

cl_context create_context_from_type(const cl_context_properties* list, cl_device_type type,
                                    Notify notify, void* user, cl_int* error_out) {
  const Properties properties(list);
  if (const cl_int error = check_creation(properties.gl, {properties.platform})) {
    return fail(error_out, error);
  }
  return remember(
      next().clCreateContextFromType(properties.for_driver(), type, notify, user, error_out),
      properties.gl);
}

int add_references(cl_context context, int change) {
  const std::lock_guard lock(state().mutex);
  return state().contexts[context].references += change;
}

cl_int retain_context(cl_context context) {
  add_references(context, 1);
  return next().clRetainContext(context);
}

cl_int release_context(cl_context context) {
  if (add_references(context, -1) == 0 && strikes(FaultKind::kCrashExit, {context})) crash(SIGSEGV);
  return next().clReleaseContext(context);
}

cl_int get_gl_context_info(const cl_context_properties* list, cl_gl_context_info name,
                           size_t capacity, void* out, size_t* size) {
  const Properties properties(list);
  if (const cl_int error = check_gl(properties.gl)) return error;
  if (name != CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR && name != CL_DEVICES_FOR_GL_CONTEXT_KHR) {
    return CL_INVALID_VALUE;
  }
  cl_uint count = 0;
  const cl_int error =
      next().clGetDeviceIDs(properties.platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  if (error != CL_SUCCESS && error != CL_DEVICE_NOT_FOUND) return error;
  // Having no device for the GL context is a success with an empty answer.
  std::vector<cl_device_id> devices(error == CL_SUCCESS ? count : 0);
  if (!devices.empty()) {
    next().clGetDeviceIDs(properties.platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
  }
  std::erase_if(devices, [](cl_device_id device) { return !accepts_gl(device); });
  const bool only_first = name == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR && !devices.empty();
  return Reply{capacity, out, size}.bytes(devices.data(),
                                          (only_first ? 1 : devices.size()) * sizeof(cl_device_id));
}

}  // namespace

void hook_contexts(cl_icd_dispatch& table) {
  table.clCreateContext = create_context;
  table.clCreateContextFromType = create_context_from_type;
  table.clRetainContext = retain_context;
  table.clReleaseContext = release_context;
  table.clGetGLContextInfoKHR = get_gl_context_info;
}

}  // namespace glclbench::layer
