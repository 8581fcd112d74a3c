#include "gpu/advice.hpp"

#include <array>
#include <utility>

#include "gpu/system_advice.hpp"

namespace glclbench {
namespace {

constexpr Advice kMemoryAdvice{
    "Memory ran out, often only at an object's first use. For a small object it is a refusal "
    "instead. Intel's runtime (-6) and ROCm (-4) refuse CL_MEM_USE_HOST_PTR on a mapped GL buffer, "
    "whose pages they cannot pin. In clCreateFromGLTexture, rusticl gives -6 for a format that it "
    "does not share, and ROCm -4 for a texture that Mesa does not export.",
    "If the object is large, use a smaller one, or close other programs on the device. In place of "
    "a mapped GL buffer, give both APIs pages of your own, GL through GL_AMD_pinned_memory. For a "
    "texture, try GL_RGBA8.",
    "pinned-pbo"};

constexpr auto kAdvice = std::to_array<std::pair<int, Advice>>({
    {-4, kMemoryAdvice},
    {-5,
     {"A catch-all. On GPUs it often follows a kernel that went out of bounds. Older Intel "
      "runtimes also give it for a transfer whose host pointer lies in a GPU buffer's mapping.",
      "Run the kernel under Oclgrind, check the call before this one, and transfer into ordinary "
      "memory."}},
    {-6, kMemoryAdvice},
    {-30,
     {"In clCreateFromGLTexture, the target is not one that the driver shares, or the flags are "
      "more than one access flag. A multisample texture takes cl_khr_gl_msaa_sharing, which few "
      "drivers have, and a cube map is shared face by face.",
      "Resolve a multisample texture into a plain one first. Pass a face's own target, such as "
      "GL_TEXTURE_CUBE_MAP_POSITIVE_X, and one flag such as CL_MEM_READ_ONLY.",
      "shared-image"}},
    {-38,
     {"The kernel's argument has another type than the shared object: a texture was passed where "
      "it wants a pointer, or an array texture where it wants image2d_t. Or an earlier "
      "clCreateFromGL* call failed unchecked and left a null object. If clSetKernelArg's result is "
      "ignored too, the kernel runs on its previous argument and prints plausible numbers.",
      "Declare a 2D texture, a cube face or a renderbuffer as image2d_t, a GL_TEXTURE_2D_ARRAY as "
      "image2d_array_t (read at (int4)(x, y, layer, 0)), and a 3D texture as image3d_t. For a "
      "pointer, share a GL buffer. Check every call's result.",
      "shared-image"}},
    {-39,
     {"The driver has no CL image format for the texture's internal format.",
      "Use a format that must be shareable, such as GL_RGBA8, or pack the texture into a GL buffer "
      "and share that.",
      "shared-buffer"}},
    {-60,
     {"The texture is incomplete (the default filter wants mipmaps), has no storage yet, is not of "
      "the target named, or has a format or a target that the driver does not share. Intel's "
      "runtime shares GL_TEXTURE_2D only.",
      "Allocate with glTexStorage2D, set GL_TEXTURE_MIN_FILTER to GL_NEAREST, pass the texture's "
      "own target, and try GL_RGBA8.",
      "shared-image"}},
    {-62,
     {"The texture does not have that mipmap level, or the driver shares only level 0, which the "
      "specification allows.",
      "Keep the level between GL_TEXTURE_BASE_LEVEL and GL_TEXTURE_MAX_LEVEL. If it is still "
      "refused, pack the level into a GL buffer and share that.",
      "shared-buffer"}},
    {-1092,
     {"A command used an image from clCreateFromEGLImageKHR that was not acquired, or was already "
      "released. clEnqueueAcquireGLObjects does not acquire it.",
      "Finish GL's work, and put clEnqueueAcquireEGLObjectsKHR before each use and "
      "clEnqueueReleaseEGLObjectsKHR after it, on the same queue."}},
    {-1093,
     {"clCreateFromEGLImageKHR was given no valid EGLImage, or an EGL acquire or release was given "
      "an object that was not made from one.",
      "Check that eglCreateImage did not return EGL_NO_IMAGE, pass the display that made it, and "
      "acquire objects from clCreateFromGL* with clEnqueueAcquireGLObjects."}},
    {-9999,
     {"NVIDIA's code for an internal failure, or an illegal access by a kernel.",
      "Check that GL runs on the same NVIDIA GPU and driver, or go through host memory.",
      "mapped-pbo"}},
});

// The first row that fits is taken, after the system's own.
constexpr auto kRefusals = std::to_array<Refusal>({
    {"clCreateContext", -64, "The driver has no GL sharing; a newer one may."},
    {"clCreateContext", 0, "The driver does not share with this GL context."},
    {"clCreateFromGLBuffer", 0, "The driver does not share GL buffers."},
    {"clCreateFromGL", -30, "The driver does not share this kind of texture."},
    {"clCreateFromGL", -62, "The driver shares only mipmap level 0."},
    {"clCreateFromGL", 0, "The driver does not share this format in this kind of texture."},
    {"clCreateImageWithProperties", 0, "The driver does not import this image from Vulkan."},
    {"clCreateBufferWithProperties", 0, "The driver does not import this memory from Vulkan."},
    {"clCreateSemaphore", 0, "The driver does not import Vulkan's semaphores."},
    {"clCreateBuffer", 0, "The driver does not accept this memory for a buffer."},
});

}  // namespace

std::optional<Advice> cl_error_advice(int code) {
  for (const AdviceRows rows : {system_advice(), AdviceRows(kAdvice)}) {
    for (const auto& [known, advice] : rows) {
      if (known == code) return advice;
    }
  }
  return std::nullopt;
}

std::string_view refusal_advice(std::string_view call, int code) {
  for (const RefusalRows rows : {system_refusals(), RefusalRows(kRefusals)}) {
    for (const Refusal& row : rows) {
      if (call.starts_with(row.call) && (row.code == 0 || row.code == code)) return row.advice;
    }
  }
  return "The driver does not offer this.";
}

}  // namespace glclbench
