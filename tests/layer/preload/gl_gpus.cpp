// A library for LD_PRELOAD, under which EGL lists the GPUs of GLCLBENCH_GL_GPUS. Each is Mesa's
// software device under another name, with a DRM node and that node's PCI address in sysfs.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <cstdio>
#include <string>

#include "tests/layer/preload/preload.hpp"

namespace glclbench::layer {
namespace {

constexpr int kFirstRenderNode = 128;
constexpr GLenum kDeviceUuid = 0x9597;

struct EglDevice {
  const Gpu* gpu;
  std::string card;
  std::string render_node;
};

// An EGLDeviceEXT is the address of one of these.
std::vector<EglDevice>& devices() {
  static std::vector<EglDevice> all = [] {
    std::vector<EglDevice> made;
    for (const Gpu* gpu : gl_gpus()) {
      made.push_back({gpu, "/dev/dri/card" + std::to_string(made.size()),
                      "/dev/dri/renderD" + std::to_string(kFirstRenderNode + made.size())});
    }
    return made;
  }();
  return all;
}

// The GPU whose display was opened last.
const Gpu*& opened() {
  static const Gpu* gpu = nullptr;
  return gpu;
}

// Mesa lists it last.
EGLDeviceEXT software_device() {
  std::array<EGLDeviceEXT, 32> real{};
  EGLint count = 0;
  driver<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(real.size(), real.data(), &count);
  if (count == 0) die("EGL has no device to disguise");
  return real[count - 1];
}

// A process that has loaded no GL driver has no devices.
EGLBoolean query_devices(EGLint capacity, EGLDeviceEXT* out, EGLint* count) {
  if (!driver<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(0, nullptr, count)) return EGL_FALSE;
  if (*count > 0) *count = devices().size();
  if (out == nullptr) return EGL_TRUE;
  *count = std::min(*count, capacity);
  for (EGLint index = 0; index < *count; ++index) out[index] = &devices()[index];
  return EGL_TRUE;
}

const char* query_device_string(EGLDeviceEXT handle, EGLint name) {
  const auto& device = *static_cast<const EglDevice*>(handle);
  if (name == EGL_EXTENSIONS) return "EGL_EXT_device_drm EGL_EXT_device_drm_render_node";
  if (name == EGL_DRM_DEVICE_FILE_EXT) return device.card.c_str();
  return name == EGL_DRM_RENDER_NODE_FILE_EXT ? device.render_node.c_str() : nullptr;
}

const GLubyte* get_string(GLenum name) {
  if (opened() == nullptr || (name != GL_RENDERER && name != GL_VENDOR)) {
    return driver<PFNGLGETSTRINGPROC>("glGetString")(name);
  }
  return reinterpret_cast<const GLubyte*>(name == GL_RENDERER ? opened()->gl_name
                                                              : opened()->maker->gl_vendor);
}

void get_bytes(GLenum name, GLuint index, GLubyte* out) {
  if (opened() == nullptr || name != kDeviceUuid) {
    return driver<decltype(&get_bytes)>("glGetUnsignedBytei_vEXT")(name, index, out);
  }
  const Gpu::Uuid uuid = opened()->gl_uuid();
  std::copy(uuid.begin(), uuid.end(), out);
}

// Null unless the path is the `uevent` file of one of the DRM nodes.
std::FILE* open_uevent(const std::string& path) {
  for (std::size_t index = 0; index < devices().size(); ++index) {
    for (const std::size_t minor : {index, kFirstRenderNode + index}) {
      if (path != "/sys/dev/char/226:" + std::to_string(minor) + "/device/uevent") continue;
      const Gpu& gpu = *devices()[index].gpu;
      std::FILE* file = std::tmpfile();
      std::fprintf(file, "PCI_CLASS=30000\nPCI_SLOT_NAME=0000:%02x:%02x.0\n", gpu.bus, gpu.slot);
      std::rewind(file);
      return file;
    }
  }
  return nullptr;
}

}  // namespace
}  // namespace glclbench::layer

namespace layer = glclbench::layer;

extern "C" {

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* procname) {
  const auto own = layer::find_named({{"eglQueryDevicesEXT", layer::query_devices},
                                      {"eglQueryDeviceStringEXT", layer::query_device_string},
                                      {"glGetString", layer::get_string},
                                      {"glDispatchCompute", layer::delayed_dispatch},
                                      {"glGetUnsignedBytei_vEXT", layer::get_bytes}},
                                     procname);
  if (own != nullptr) return own;
  if (const auto imports = layer::gl_import_function(procname)) return imports;
  return layer::driver<layer::NamedFunction::Address>(procname);
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void* native, const EGLAttrib* attributes) {
  if (platform == EGL_PLATFORM_DEVICE_EXT) {
    layer::opened() = static_cast<const layer::EglDevice*>(native)->gpu;
    native = layer::software_device();
  }
  return layer::original<PFNEGLGETPLATFORMDISPLAYPROC>("eglGetPlatformDisplay")(platform, native,
                                                                                attributes);
}

// std::ifstream calls this on Debian 12, and fopen on Debian 13.
std::FILE* fopen64(const char* path, const char* mode) {
  if (std::FILE* file = layer::open_uevent(path)) return file;
  return layer::original<std::FILE* (*)(const char*, const char*)>("fopen64")(path, mode);
}
std::FILE* fopen(const char* path, const char* mode) { return fopen64(path, mode); }
}
