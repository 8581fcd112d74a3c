#include "gpu/system_advice.hpp"

#include <array>

namespace glclbench {

AdviceRows system_advice() {
  static constexpr auto kRows = std::to_array<std::pair<int, Advice>>({
      {-34,
       {"The CL context was made without the GL context's properties, so it cannot see GL objects. "
        "NVIDIA's driver may crash instead of saying so.",
        "Make the GL context current, then create the CL context with CL_GL_CONTEXT_KHR and "
        "CL_GLX_DISPLAY_KHR or CL_EGL_DISPLAY_KHR.",
        "shared-image"}},
      {-59,
       {"The driver has no GL sharing at all, or none with this kind of GL context (NVIDIA's "
        "refuses EGL). Or the shared object is in the wrong state, such as not acquired.",
        "Run `glclbench doctor` to see what shares here. If nothing does, use external memory or "
        "go through host memory; if only GLX does, use that. Otherwise acquire the object before "
        "each use, and release it afterwards.",
        "shared-image"}},
      {-64,
       {"The driver does not know one of the properties. In clCreateContext that is "
        "CL_GL_CONTEXT_KHR: it has no GL sharing, like Debian 12's Intel runtime. In an import it "
        "is the handle type: Intel's runtime takes a dma-buf, and no opaque descriptor.",
        "For sharing, update the driver, or go through host memory. For an import, ask "
        "CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, and export the type that it names.",
        "external-buffer"}},
      {-1000,
       {"The properties are GLX's while the context is EGL's, as under Wayland, so "
        "glXGetCurrentContext gave null. Or no GL context is current, or GL and CL are on "
        "different GPUs or drivers. ROCm also gives it when Mesa's interop functions are not among "
        "the program's global symbols.",
        "Under EGL pass eglGetCurrentContext() and CL_EGL_DISPLAY_KHR. Pick a GL and a CL device "
        "that `glclbench devices` shows as the same hardware. For ROCm, dlopen libEGL_mesa.so.0 or "
        "libGLX_mesa.so.0 with RTLD_NOLOAD | RTLD_GLOBAL first.",
        "shared-image"}},
      {-1001,
       {"The OpenCL loader found no driver: no vendor file, or its library is missing.",
        "Install the GPU's OpenCL driver (nvidia-opencl-icd, mesa-opencl-icd, intel-opencl-icd) or "
        "pocl-opencl-icd; in a container, add its file to the loader's vendors folder."}},
  });
  return kRows;
}

RefusalRows system_refusals() {
  static constexpr auto kRows = std::to_array<Refusal>({
      {"clCreateContext", -59,
       "The driver does not share with this kind of GL context. Try the other kind (--context glfw "
       "needs a display or Xvfb)."},
      {"clCreateContext", -1000,
       "The driver does not take this GL context for one on its GPU. Pick devices that `glclbench "
       "devices` shows as the same hardware, or try the other --context."},
  });
  return kRows;
}

}  // namespace glclbench
