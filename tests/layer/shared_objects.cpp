// The life of CL objects made from GL objects. Each is an ordinary object of the driver's.
#include "tests/layer/shared_objects.hpp"

#include <csignal>
#include <vector>

#include "gl_api.hpp"
#include "tests/layer/allocation.hpp"
#include "tests/layer/calls.hpp"
#include "tests/layer/disguise.hpp"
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
  if (gl_is_elsewhere(gpu_of(shared.context))) crash(SIGSEGV);
  shared.access = flags;
  shared.gl = *gl;
  if (shared.gl == current_gl_context()) return CL_SUCCESS;
  return refuse(CL_INVALID_OPERATION, "the GL context is not current on this thread");
}

// Without `content` it holds zeros, which a `stale` first acquire shows.
cl_int allocate(Shared& shared, void* content) {
  std::vector<std::byte> zeros(shared.bytes);
  if (content == nullptr) content = zeros.data();
  const cl_mem_flags flags = shared.access | CL_MEM_COPY_HOST_PTR;
  cl_int error = CL_SUCCESS;
  if (!shared.format) {
    shared.memory =
        admit(next().clCreateBuffer(shared.context, flags, shared.bytes, content, &error), &shared,
              &error);
    return error;
  }
  const cl_image_desc shape = shape_of(shared);
  const cl_image_format stored = shared.format->stored();
  shared.memory =
      admit(next().clCreateImage(shared.context, flags, &stored, &shape, content, &error), &shared,
            &error);
  if (error != CL_SUCCESS || !shared.format->needs_twin()) return error;

  const cl_image_format floats{CL_RGBA, CL_FLOAT};
  shared.twin =
      next().clCreateImage(shared.context, shared.access, &floats, &shape, nullptr, &error);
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
  return error == CL_SUCCESS ? adopt(shared, error_out) : fail(error_out, error);
}

cl_mem create_from_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                           cl_GLuint texture, cl_int* error_out) {
  return share(context, flags, texture, error_out,
               [&](Shared& shared) { return inspect_texture(shared, target, level); });
}

cl_mem create_from_renderbuffer(cl_context context, cl_mem_flags flags, cl_GLuint renderbuffer,
                                cl_int* error_out) {
  return share(context, flags, renderbuffer, error_out, inspect_renderbuffer);
}

cl_mem create_from_buffer(cl_context context, cl_mem_flags flags, cl_GLuint buffer,
                          cl_int* error_out) {
  return share(context, flags, buffer, error_out, inspect_buffer);
}

// An ordinary image in a format that the driver lacks gets a twin too. It has no GL object.
cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                    const cl_image_desc* shape, void* host, cl_int* error_out) {
  if (format->image_channel_order != CL_RG || format->image_channel_data_type != CL_UNORM_INT8) {
    return admit(next().clCreateImage(context, flags, format, shape, host, error_out), nullptr,
                 error_out);
  }
  const auto image = std::make_shared<Shared>();
  image->context = context;
  image->access = flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY | CL_MEM_READ_WRITE);
  image->format = shared_format(GL_RG8, false);
  image->width = shape->image_width;
  image->height = shape->image_height;
  image->bytes = image->layer_bytes();
  image->acquired = true;
  return adopt(image, error_out, host);
}

cl_int retain(cl_mem memory) {
  if (const auto shared = find_shared(memory)) ++shared->references;
  return next().clRetainMemObject(memory);
}

cl_int release(cl_mem memory) {
  if (const auto shared = find_shared(memory); shared && --shared->references == 0) {
    if (strikes(FaultKind::kCrashRelease, {shared->context, shared.get()})) crash(SIGSEGV);
    if (shared->name != 0 && !shared->imported && shared->gl == current_gl_context())
      require_gl_object(*shared);
    if (shared->twin != nullptr) next().clReleaseMemObject(shared->twin);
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

cl_gl_object_type object_type(const Shared& shared) {
  if (shared.target == GL_TEXTURE_2D_ARRAY) return CL_GL_OBJECT_TEXTURE2D_ARRAY;
  if (shared.target == GL_TEXTURE_3D) return CL_GL_OBJECT_TEXTURE3D;
  if (shared.target == GL_RENDERBUFFER) return CL_GL_OBJECT_RENDERBUFFER;
  return shared.format ? CL_GL_OBJECT_TEXTURE2D : CL_GL_OBJECT_BUFFER;
}

cl_int get_gl_object_info(cl_mem memory, cl_gl_object_type* type, cl_GLuint* name) {
  const auto shared = find_shared(memory);
  if (!shared) return CL_INVALID_GL_OBJECT;
  if (type != nullptr) *type = object_type(*shared);
  if (name != nullptr) *name = shared->name;
  return CL_SUCCESS;
}

}  // namespace

cl_image_desc shape_of(const Shared& shared) {
  if (shared.target == GL_TEXTURE_3D) {
    return {CL_MEM_OBJECT_IMAGE3D, shared.width, shared.height, shared.layers};
  }
  if (shared.is_layered()) {
    return {CL_MEM_OBJECT_IMAGE2D_ARRAY, shared.width, shared.height, 0, shared.layers};
  }
  return {CL_MEM_OBJECT_IMAGE2D, shared.width, shared.height};
}

cl_mem adopt(const std::shared_ptr<Shared>& shared, cl_int* error_out, void* content) {
  const cl_int error = allocate(*shared, content);
  if (error_out != nullptr) *error_out = error;
  if (error != CL_SUCCESS) return nullptr;
  const std::lock_guard lock(state().mutex);
  state().shared[shared->memory] = shared;
  return shared->memory;
}

void hook_shared_objects(cl_icd_dispatch& table) {
  table.clCreateFromGLTexture = create_from_texture;
  table.clCreateFromGLTexture2D = create_from_texture;
  table.clCreateFromGLTexture3D = create_from_texture;
  table.clCreateFromGLRenderbuffer = create_from_renderbuffer;
  table.clCreateFromGLBuffer = create_from_buffer;
  table.clCreateImage = create_image;
  table.clRetainMemObject = retain;
  table.clReleaseMemObject = release;
  table.clGetImageInfo = get_image_info;
  table.clGetGLObjectInfo = get_gl_object_info;
}

}  // namespace glclbench::layer
