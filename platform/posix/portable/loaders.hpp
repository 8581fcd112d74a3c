// The functions that a program gets from libOpenCL, libEGL and libGLX. cmake/posix/Portable.cmake
// lists them by preprocessing this file.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#define EGL_NO_X11
#include <CL/cl_gl.h>
#include <EGL/egl.h>

extern "C" void* glXGetCurrentContext();
extern "C" void* glXGetCurrentDisplay();
