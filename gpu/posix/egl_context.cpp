// A context on one of EGL's devices, with no display and no surface.
#include <glad/gl.h>
// glad comes before any other GL header.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include <array>

#include "gpu/cl_api.hpp"
#include "gpu/errors.hpp"
#include "gpu/gl_context.hpp"
#include "platform/installed_drivers.hpp"

namespace glclbench {
namespace {

std::vector<EGLDeviceEXT> egl_devices() {
  const auto query =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  EGLint count = 0;
  if (query == nullptr || query(0, nullptr, &count) == EGL_FALSE || count == 0) return {};
  std::vector<EGLDeviceEXT> devices(count);
  query(count, devices.data(), &count);
  devices.resize(count);
  return devices;
}

void require_egl(bool worked, const char* call) {
  if (!worked) throw Unsupported(fmt::format("{} gave EGL error {:#x}", call, eglGetError()));
}

constexpr std::array<EGLint, 7> kVersion = {EGL_CONTEXT_MAJOR_VERSION,
                                            4,
                                            EGL_CONTEXT_MINOR_VERSION,
                                            5,
                                            EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                            EGL_NONE};

class EglContext final : public GlContext {
 public:
  explicit EglContext(EGLDeviceEXT device)
      : egl_device_(device),
        display_(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr), eglTerminate) {
    require_egl(eglInitialize(display_.get(), nullptr, nullptr) == EGL_TRUE, "eglInitialize");
    require_egl(eglBindAPI(EGL_OPENGL_API) == EGL_TRUE, "eglBindAPI");
    constexpr std::array<EGLint, 5> kWanted = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
                                               EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLint configs = 0;
    eglChooseConfig(display_.get(), kWanted.data(), &config_, 1, &configs);
    context_ = eglCreateContext(display_.get(), config_, EGL_NO_CONTEXT, kVersion.data());
    if (context_ == EGL_NO_CONTEXT) {
      context_ = eglCreateContext(display_.get(), config_, EGL_NO_CONTEXT, nullptr);
    }
    require_egl(context_ != EGL_NO_CONTEXT, "eglCreateContext");
    require_egl(
        eglMakeCurrent(display_.get(), EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE,
        "eglMakeCurrent");
    gladLoadGL(eglGetProcAddress);
  }

  ~EglContext() override {
    eglMakeCurrent(display_.get(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_.get(), context_);
  }

  [[nodiscard]] std::vector<ContextProperty> sharing_properties() const override {
    return {{CL_GL_CONTEXT_KHR, reinterpret_cast<std::intptr_t>(context_),
             "CL_GL_CONTEXT_KHR, eglGetCurrentContext()"},
            {CL_EGL_DISPLAY_KHR, reinterpret_cast<std::intptr_t>(display_.get()),
             "CL_EGL_DISPLAY_KHR, eglGetCurrentDisplay()"}};
  }

  [[nodiscard]] SecondContext second_context() const override {
    EGLDisplay display = display_.get();
    EGLContext second = eglCreateContext(display, config_, context_, kVersion.data());
    require_egl(second != EGL_NO_CONTEXT, "eglCreateContext for a shared context");
    return {{second, [display](EGLContext own) { eglDestroyContext(display, own); }},
            [display, second](bool current) {
              eglBindAPI(EGL_OPENGL_API);  // each thread has its own choice of API
              const EGLBoolean done = eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                                     current ? second : EGL_NO_CONTEXT);
              require_egl(done == EGL_TRUE || !current, "eglMakeCurrent on a second thread");
            }};
  }

 private:
  [[nodiscard]] std::string pci_address() const override {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(
        eglGetProcAddress("eglQueryDeviceStringEXT"));
    for (const EGLint kind : {EGL_DRM_RENDER_NODE_FILE_EXT, EGL_DRM_DEVICE_FILE_EXT}) {
      if (const char* node = query(egl_device_, kind)) return pci_address_of_node(node);
    }
    return "";
  }

  EGLDeviceEXT egl_device_;
  std::unique_ptr<void, decltype(&eglTerminate)> display_;
  EGLConfig config_ = EGL_NO_CONFIG_KHR;
  EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

int egl_device_count() { return static_cast<int>(egl_devices().size()); }

std::unique_ptr<GlContext> create_egl_context(int device_index) {
  const std::vector<EGLDeviceEXT> devices = egl_devices();
  if (device_index >= std::ssize(devices)) throw Unsupported("EGL lists no such device");
  return std::make_unique<EglContext>(devices[device_index]);
}

}  // namespace glclbench
