// The classic errors of GL/CL sharing.
#include "gpu/errors.hpp"

namespace glclbench {

std::optional<Advice> cl_error_advice(int code) {
  switch (code) {
    case -4:
    case -6:
      return Advice{
          "The device or the host ran out of memory, often only at an object's first use.",
          "Use a smaller size or depth, or close other programs on the device."};
    case -5:
      return Advice{"A catch-all. On GPUs it often follows a kernel that went out of bounds.",
                    "Run the kernel under Oclgrind, and check the call before this one."};
    case -34:
      return Advice{
          "The CL context was made without the GL context's properties, so it cannot see GL "
          "objects. NVIDIA's driver may crash instead of saying so.",
          "Make the GL context current, then create the CL context with CL_GL_CONTEXT_KHR and "
          "CL_GLX_DISPLAY_KHR or CL_EGL_DISPLAY_KHR."};
    case -38:
      return Advice{
          "A shared image was passed where the kernel wants a pointer, or an earlier "
          "clCreateFromGL* call failed unchecked and left a null object. If clSetKernelArg's "
          "result is ignored too, the kernel runs on its previous argument and prints plausible "
          "numbers.",
          "Declare the argument as image2d_t, or share a GL buffer instead; check every call's "
          "result."};
    case -39:
      return Advice{"The driver has no CL image format for the texture's internal format.",
                    "Use a format that must be shareable, such as GL_RGBA8, or the shared-buffer "
                    "route."};
    case -59:
      return Advice{
          "The driver cannot share with this kind of GL context (NVIDIA's refuses EGL), or the "
          "shared object is in the wrong state, such as not acquired.",
          "Try the other kind of context (--context glfw needs a display or Xvfb), and acquire "
          "before use."};
    case -60:
      return Advice{
          "The texture is incomplete (the default filter wants mipmaps), has no storage yet, is "
          "not of the target named, or has a format that the driver does not share.",
          "Allocate with glTexStorage2D, set GL_TEXTURE_MIN_FILTER to GL_NEAREST, pass the "
          "texture's own target, and try GL_RGBA8."};
    case -1000:
      return Advice{"GL and CL are on different GPUs or drivers, or the GL context is not valid.",
                    "Pick a GL and a CL device that `glclbench devices` shows as the same "
                    "hardware."};
    case -1001:
      return Advice{"The OpenCL loader found no driver: no vendor file, or its library is missing.",
                    "Install the GPU's OpenCL driver (nvidia-opencl-icd, mesa-opencl-icd, "
                    "intel-opencl-icd) or pocl-opencl-icd; in a container, add its file to the "
                    "loader's vendors folder."};
    case -9999:
      return Advice{"NVIDIA's code for an internal failure, or an illegal access by a kernel.",
                    "Check that GL runs on the same NVIDIA GPU and driver, or use a copy route."};
    default:
      return std::nullopt;
  }
}

}  // namespace glclbench
