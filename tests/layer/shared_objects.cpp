// The life of CL objects made from GL objects. Each is an ordinary object of the driver's.
#include <csignal>
#include <vector>

#include "tests/layer/calls.hpp"
#include "tests/layer/faults.hpp"
#include "tests/layer/gl_side.hpp"
#include "tests/layer/hooks.hpp"
#include "tests/layer/messages.hpp"

namespace glclbench::layer {
namespace {

cl_int check_context(Shared& shared, cl_mem_flags flags) {
  const std::optional<GlContext> gl = gl_context_of(shared.context);
  if (!gl) return refuse(CL_INVALID_CONTEXT, "the context was made without GL properties");
  if (flags != CL_MEM_READ_ONLY && flags != CL_MEM_WRITE_ONLY && flags != CL_MEM_READ_WRITE) {
    return refuse(CL_INVALID_VALUE, "a shared object takes one access flag and no other");
  }
  shared.gl = *gl;
  if (shared.gl == current_gl_context()) return CL_SUCCESS;
  return refuse(CL_INVALID_OPERATION, "the GL context is not current on this thread");
}

// Goes through the layer's own table, so that its size limits apply. The zeros are what a `stale`
// first acquire shows.
cl_int allocate(Shared& shared, cl_mem_flags flags) {
  std::vector<std::byte> zeros(shared.bytes);
  flags |= CL_MEM_COPY_HOST_PTR;
  cl_int error = CL_SUCCESS;
  if (!shared.format) {
    shared.memory =
        state().own.clCreateBuffer(shared.context, flags, zeros.size(), zeros.data(), &error);
    return error;
  }
  const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, shared.width, shared.height};
  const cl_image_format stored = shared.format->stored();
  shared.memory =
      state().own.clCreateImage(shared.context, flags, &stored, &shape, zeros.data(), &error);
  if (error != CL_SUCCESS || !shared.format->is_srgb()) return error;

  const cl_image_format floats{CL_RGBA, CL_FLOAT};
  zeros.resize(shared.width * shared.height * sizeof(cl_float4));
  shared.decoded =
      next().clCreateImage(shared.context, flags, &floats, &shape, zeros.data(), &error);
  if (error != CL_SUCCESS) next().clReleaseMemObject(shared.memory);
  return error;
}

template <typename Inspect>
cl_mem share(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* error_out,
             Inspect inspect) {
  const auto shared = std::make_shared<Shared>();
  shared->context = context;
  shared->name = name;
  cl_int error = check_context(*shared, flags);
  if (error == CL_SUCCESS) error = inspect(*shared);
  if (error == CL_SUCCESS) error = allocate(*shared, flags);
  if (error_out != nullptr) *error_out = error;
  if (error != CL_SUCCESS) return nullptr;
  const std::lock_guard lock(state().mutex);
  state().shared[shared->memory] = shared;
  return shared->memory;
}

cl_mem create_from_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                           cl_GLuint texture, cl_int* error_out) {
  return share(context, flags, texture, error_out,
               [&](Shared& shared) { return inspect_texture(shared, target, level); });
}

cl_mem create_from_buffer(cl_context context, cl_mem_flags flags, cl_GLuint buffer,
                          cl_int* error_out) {
  return share(context, flags, buffer, error_out, inspect_buffer);
}

cl_int retain(cl_mem memory) {
  if (const auto shared = find_shared(memory)) ++shared->references;
  return next().clRetainMemObject(memory);
}

cl_int release(cl_mem memory) {
  if (const auto shared = find_shared(memory); shared && --shared->references == 0) {
    if (strikes(FaultKind::kCrashRelease, {shared->context, shared.get()})) crash(SIGSEGV);
    if (shared->gl == current_gl_context()) require_gl_object(*shared);
    if (shared->decoded != nullptr) next().clReleaseMemObject(shared->decoded);
    const std::lock_guard lock(state().mutex);
    state().shared.erase(memory);
  }
  return next().clReleaseMemObject(memory);
}

cl_int get_image_info(cl_mem image, cl_image_info name, size_t capacity, void* out, size_t* size) {
  const auto shared = find_shared(image);
  if (shared && shared->format && name == CL_IMAGE_FORMAT) {
    return Reply{capacity, out, size}.value(shared->format->reported);
  }
  return next().clGetImageInfo(image, name, capacity, out, size);
}

cl_int get_gl_object_info(cl_mem memory, cl_gl_object_type* type, cl_GLuint* name) {
  const auto shared = find_shared(memory);
  if (!shared) return CL_INVALID_GL_OBJECT;
  if (type != nullptr) *type = shared->format ? CL_GL_OBJECT_TEXTURE2D : CL_GL_OBJECT_BUFFER;
  if (name != nullptr) *name = shared->name;
  return CL_SUCCESS;
}

}  // namespace

void hook_shared_objects(cl_icd_dispatch& table) {
  table.clCreateFromGLTexture = create_from_texture;
  table.clCreateFromGLTexture2D = create_from_texture;
  table.clCreateFromGLBuffer = create_from_buffer;
  table.clRetainMemObject = retain;
  table.clReleaseMemObject = release;
  table.clGetImageInfo = get_image_info;
  table.clGetGLObjectInfo = get_gl_object_info;
}

}  // namespace glclbench::layer
