// Makes the classic mistakes of GL/CL sharing on purpose, each in a process of its own, and prints
// what the driver did. It needs a display, and uses the first CL device that is a GPU.
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <functional>

#include "gpu/cl_devices.hpp"
#include "gpu/cl_images.hpp"
#include "gpu/errors.hpp"

namespace glclbench {
namespace {

ClDevice first_gpu() {
  const std::vector<ClDevice> devices = list_cl_devices().devices;
  const auto gpu = std::find_if(devices.begin(), devices.end(),
                                [](const ClDevice& one) { return !one.software; });
  return gpu != devices.end() ? *gpu : devices.at(0);
}

struct Setting {
  explicit Setting(const GlAccess& access = {"glfw"}) : gl(GlContext::create(access)) {}

  ClDevice device = first_gpu();
  std::unique_ptr<GlContext> gl;
  ClContext cl{device, gl.get()};
  Texture texture{kFormats.front(), {64, 64}};
};

std::string wrap(const ClContext& cl, GLenum target, GLuint texture) {
  glFinish();
  const cl::ImageGL image(cl.context(), CL_MEM_READ_ONLY, target, 0, texture);
  return "accepted";
}

std::string wrap_mutable(GLint internal, bool complete) {
  const Setting setting;
  const GlObject texture = GlObject::create(glGenTextures, glDeleteTextures);
  glBindTexture(GL_TEXTURE_2D, texture.id());
  if (internal != 0)
    glTexImage2D(GL_TEXTURE_2D, 0, internal, 64, 64, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  if (complete) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  return wrap(setting.cl, GL_TEXTURE_2D, texture.id());
}

std::string image_for_pointer() {
  Setting setting;
  cl::Kernel first(
      setting.cl.program("kernel void first(global int* in, global int* out) { *out = *in; }"),
      "first");
  int value = 42;
  const cl::Buffer earlier = setting.cl.buffer(CL_MEM_COPY_HOST_PTR, sizeof value, &value);
  const cl::Buffer out = setting.cl.buffer(CL_MEM_READ_WRITE, sizeof value);
  first.setArg(0, earlier);
  first.setArg(1, out);
  const cl::ImageGL image = share_texture(setting.cl, setting.texture);
  const cl_int code = clSetKernelArg(first(), 0, sizeof(cl_mem), &image());
  const std::string set = cl_failure("clSetKernelArg", code);
  value = 0;
  try {
    setting.cl.queue().enqueueNDRangeKernel(first, cl::NullRange, 1);
    setting.cl.queue().enqueueReadBuffer(out, CL_TRUE, 0, sizeof value, &value);
  } catch (const cl::Error& error) {
    return set + "; then " + cl_failure(error.what(), error.err());
  }
  return fmt::format("{}; the kernel then read {} (its previous argument holds 42)", set, value);
}

std::string release_after_gl() {
  Setting setting;
  const cl::ImageGL image = share_texture(setting.cl, setting.texture);
  const std::vector<cl::Memory> objects = {image};
  setting.cl.queue().enqueueAcquireGLObjects(&objects);
  setting.cl.queue().enqueueReleaseGLObjects(&objects);
  setting.cl.queue().finish();
  setting.gl.reset();
  return "no error";
}

void show(const char* mistake, const std::function<std::string()>& commit) {
  fmt::print("{}: ", mistake);
  std::fflush(stdout);
  if (fork() == 0) {
    alarm(20);
    try {
      fmt::print("{}\n", commit());
    } catch (const cl::Error& error) {
      fmt::print("{}\n", cl_failure(error.what(), error.err()));
    } catch (const std::exception& error) {
      fmt::print("{}\n", error.what());
    }
    std::exit(0);
  }
  int status = 0;
  wait(&status);
  if (WIFSIGNALED(status)) fmt::print("the process ended with signal {}\n", WTERMSIG(status));
}

void show_all() {
  show("CL context without the GL properties", [] {
    const Setting setting;
    return wrap(ClContext(setting.device), GL_TEXTURE_2D, setting.texture.id());
  });
  show("image where the kernel wants a pointer", image_for_pointer);
  show("null object after an unchecked failure", [] {
    Setting setting;
    const std::vector<cl::Memory> objects(1);
    setting.cl.queue().enqueueAcquireGLObjects(&objects);
    return "accepted";
  });
  show("format without a CL counterpart (RGB10_A2)",
       [] { return wrap_mutable(GL_RGB10_A2, true); });
  show("default filter and no mipmaps", [] { return wrap_mutable(GL_RGBA8, false); });
  show("texture without storage", [] { return wrap_mutable(0, true); });
  show("wrong target", [] {
    const Setting setting;
    return wrap(setting.cl, GL_TEXTURE_3D, setting.texture.id());
  });
  show("EGL context", [] { return Setting({"egl"}).device.name + " accepted it"; });
  show("GL on another device (Mesa's software renderer)", [] {
    setenv("__GLX_VENDOR_LIBRARY_NAME", "mesa", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    return Setting().device.name + " accepted it";
  });
  show("no vendor file", [] {
    load_cl_drivers(std::vector<std::string>{"libno-such-driver.so"});
    cl_uint count = 0;
    return cl_failure("clGetPlatformIDs", clGetPlatformIDs(0, nullptr, &count));
  });
  show("CL objects released after the GL context", release_after_gl);
}

}  // namespace
}  // namespace glclbench

int main() try { glclbench::show_all(); } catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
