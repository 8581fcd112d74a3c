#include "gpu/advice.hpp"

#include <array>
#include <utility>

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
    {-34,
     {"The CL context was made without the GL context's properties, so it cannot see GL objects. "
      "NVIDIA's driver may crash instead of saying so.",
      "Make the GL context current, then create the CL context with CL_GL_CONTEXT_KHR and "
      "CL_GLX_DISPLAY_KHR or CL_EGL_DISPLAY_KHR.",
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
    {-59,
     {"The driver cannot share with this kind of GL context (NVIDIA's refuses EGL), or the shared "
      "object is in the wrong state, such as not acquired.",
      "If clCreateContext gave it, use GLX in place of EGL, or external memory. Otherwise acquire "
      "the object before each use, and release it afterwards.",
      "shared-image"}},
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
    {-64,
     {"The driver does not know one of the properties. In clCreateContext that is "
      "CL_GL_CONTEXT_KHR: it has no GL sharing, like Debian 12's Intel runtime. In an import it is "
      "the handle type: Intel's runtime takes a dma-buf, and no opaque descriptor.",
      "For sharing, update the driver, or go through host memory. For an import, ask "
      "CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, and export the type that it names.",
      "external-buffer"}},
    {-1000,
     {"GL and CL are on different GPUs or drivers, or the GL context is not valid. ROCm also gives "
      "it when Mesa's interop functions are not among the program's global symbols.",
      "Pick a GL and a CL device that `glclbench devices` shows as the same hardware. For ROCm, "
      "dlopen libEGL_mesa.so.0 or libGLX_mesa.so.0 with RTLD_NOLOAD | RTLD_GLOBAL first.",
      "shared-image"}},
    {-1001,
     {"The OpenCL loader found no driver: no vendor file, or its library is missing.",
      "Install the GPU's OpenCL driver (nvidia-opencl-icd, mesa-opencl-icd, intel-opencl-icd) or "
      "pocl-opencl-icd; in a container, add its file to the loader's vendors folder."}},
    {-9999,
     {"NVIDIA's code for an internal failure, or an illegal access by a kernel.",
      "Check that GL runs on the same NVIDIA GPU and driver, or go through host memory.",
      "mapped-pbo"}},
});

struct Refusal {
  std::string_view call;  // the start of its name
  int code;               // 0 for any
  std::string_view advice;
};

// The first row that fits is taken.
constexpr auto kRefusals = std::to_array<Refusal>({
    {"clCreateContext", -59,
     "The driver does not share with this kind of GL context. Try the other kind (--context glfw "
     "needs a display or Xvfb)."},
    {"clCreateContext", -64, "The driver has no GL sharing; a newer one may."},
    {"clCreateContext", -1000,
     "The driver does not take this GL context for one on its GPU. Pick devices that `glclbench "
     "devices` shows as the same hardware, or try the other --context."},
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
  for (const auto& [known, advice] : kAdvice) {
    if (known == code) return advice;
  }
  return std::nullopt;
}

std::string_view refusal_advice(std::string_view call, int code) {
  for (const Refusal& row : kRefusals) {
    if (call.starts_with(row.call) && (row.code == 0 || row.code == code)) return row.advice;
  }
  return "The driver does not offer this.";
}

}  // namespace glclbench
