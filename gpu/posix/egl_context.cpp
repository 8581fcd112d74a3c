// A context on one of EGL's devices, with no display and no surface.
#include <fmt/format.h>

#include <array>

#include "gpu/cl_api.hpp"
#include "gpu/errors.hpp"
#include "gpu/gl_context.hpp"
#include "gpu/posix/egl.hpp"
#include "platform/installed_drivers.hpp"

namespace glclbench {
namespace {

std::vector<EGLDeviceEXT> egl_devices() {
  const auto query = egl_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  EGLint count = 0;
  if (query == nullptr || query(0, nullptr, &count) == EGL_FALSE || count == 0) return {};
  std::vector<EGLDeviceEXT> devices(count);
  query(count, devices.data(), &count);
  devices.resize(count);
  return devices;
}

std::vector<EGLint> attributes_of(const GlVersion& version) {
  if (version.major == 0) return {EGL_NONE};
  std::vector<EGLint> list = {EGL_CONTEXT_MAJOR_VERSION, version.major, EGL_CONTEXT_MINOR_VERSION,
                              version.minor, EGL_NONE};
  if (!version.es) {
    list.insert(list.begin(),
                {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT});
  }
  return list;
}

EGLenum egl_api(const GlVersion& version) {
  return version.es ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
}

class EglContext final : public GlContext {
 public:
  // Without a device, it is on the default display.
  EglContext(EGLDeviceEXT device, const std::string& api)
      : egl_device_(device),
        display_(device != EGL_NO_DEVICE_EXT
                     ? eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr)
                     : eglGetDisplay(EGL_DEFAULT_DISPLAY),
                 eglTerminate) {
    EGLDisplay display = display_.get();
    require_egl(eglInitialize(display, nullptr, nullptr) == EGL_TRUE, "eglInitialize");
    for (const GlVersion& version : versions_for(api)) {
      if (context_ == EGL_NO_CONTEXT) try_version(version);
    }
    require_egl(context_ != EGL_NO_CONTEXT,
                api == "gles" ? "eglCreateContext for OpenGL ES" : "eglCreateContext");
    require_egl(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE,
                "eglMakeCurrent");
    load_gl_functions(version_, eglGetProcAddress);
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
    EGLContext second =
        eglCreateContext(display, config_, context_, attributes_of(version_).data());
    require_egl(second != EGL_NO_CONTEXT, "eglCreateContext for a shared context");
    return {{second, [display](EGLContext own) { eglDestroyContext(display, own); }},
            [display, second, api = egl_api(version_)](bool current) {
              eglBindAPI(api);  // each thread has its own choice of API
              const EGLBoolean done = eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                                     current ? second : EGL_NO_CONTEXT);
              require_egl(done == EGL_TRUE || !current, "eglMakeCurrent on a second thread");
            }};
  }

  [[nodiscard]] bool is_egl() const override { return true; }

  [[nodiscard]] std::string drm_node() const override {
    if (egl_device_ == EGL_NO_DEVICE_EXT) return "";
    const auto query = egl_function<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    for (const EGLint kind : {EGL_DRM_RENDER_NODE_FILE_EXT, EGL_DRM_DEVICE_FILE_EXT}) {
      if (const char* node = query(egl_device_, kind)) return node;
    }
    return "";
  }

 private:
  [[nodiscard]] std::string pci_address() const override {
    const std::string node = drm_node();
    return node.empty() ? "" : pci_address_of_node(node);
  }

  void try_version(const GlVersion& version) {
    if (eglBindAPI(egl_api(version)) == EGL_FALSE) return;
    version_ = version;
    const std::array<EGLint, 5> wanted = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                          version.es ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT,
                                          EGL_NONE};
    EGLint configs = 0;
    config_ = EGL_NO_CONFIG_KHR;
    eglChooseConfig(display_.get(), wanted.data(), &config_, 1, &configs);
    context_ =
        eglCreateContext(display_.get(), config_, EGL_NO_CONTEXT, attributes_of(version).data());
  }

  EGLDeviceEXT egl_device_;
  GlVersion version_;
  std::unique_ptr<void, decltype(&eglTerminate)> display_;
  EGLConfig config_ = EGL_NO_CONFIG_KHR;
  EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

void require_egl(bool worked, const char* call) {
  if (!worked) throw Unsupported(fmt::format("{} gave EGL error {:#x}", call, eglGetError()));
}

bool has_egl_extension(std::string_view name) {
  EGLDisplay display = eglGetCurrentDisplay();
  const char* all = display != EGL_NO_DISPLAY ? eglQueryString(display, EGL_EXTENSIONS) : nullptr;
  return all != nullptr &&
         fmt::format(" {} ", all).find(fmt::format(" {} ", name)) != std::string::npos;
}

int egl_device_count() { return static_cast<int>(egl_devices().size()); }

std::unique_ptr<GlContext> create_egl_context(int device_index, const std::string& api) {
  const std::vector<EGLDeviceEXT> devices = egl_devices();
  // A board's own driver may list no device, and have only the default display.
  if (devices.empty() && device_index == 0) {
    return std::make_unique<EglContext>(EGL_NO_DEVICE_EXT, api);
  }
  if (device_index >= std::ssize(devices)) throw Unsupported("EGL lists no such device");
  return std::make_unique<EglContext>(devices[device_index], api);
}

}  // namespace glclbench
