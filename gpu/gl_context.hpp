// A current context of OpenGL 4.5 core or OpenGL ES 3.1, from GLFW or from EGL.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gpu/devices.hpp"

namespace glclbench {

struct ContextProperty {
  std::intptr_t key = 0, value = 0;
  std::string text;  // as a program would write it
};

// A context for another thread, which sees the first one's textures, buffers and fences. The first
// thread makes and destroys it; the other calls `make_current(true)` first and `(false)` last.
struct SecondContext {
  std::shared_ptr<void> owner;
  std::function<void(bool)> make_current;
};

class GlContext {
 public:
  // Throws Unsupported with the cause.
  static std::unique_ptr<GlContext> create(const GlAccess& access);
  // Enough to ask for device(), even where the driver is too old.
  static std::unique_ptr<GlContext> of_any_version(const GlAccess& access);

  GlContext() = default;
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;
  virtual ~GlContext() = default;

  [[nodiscard]] const GlDevice& device() const { return device_; }

  // What names this context to clCreateContext.
  [[nodiscard]] virtual std::vector<ContextProperty> sharing_properties() const = 0;

  // Throws Unsupported with the cause.
  [[nodiscard]] virtual SecondContext second_context() const = 0;

  [[nodiscard]] virtual bool is_egl() const { return false; }
  // The GPU's file in /dev/dri, where the context tells.
  [[nodiscard]] virtual std::string drm_node() const { return ""; }

 private:
  [[nodiscard]] virtual std::string pci_address() const { return ""; }

  GlDevice device_;
};

// What a context is asked to be. Version 0 is any.
struct GlVersion {
  bool es = false;
  int major = 0, minor = 0;
};
// To be tried in order, for GlAccess::api. The last ones only serve to name a driver that is too
// old.
std::vector<GlVersion> versions_for(const std::string& api);
// For the context that has just become current.
void load_gl_functions(const GlVersion& version, void (*(*look_up)(const char*))());

std::unique_ptr<GlContext> create_glfw_context(const std::string& api);

// Each system's half of gpu/ has these.
std::unique_ptr<GlContext> create_egl_context(int device_index, const std::string& api);
int egl_device_count();
// Called before GLFW starts.
void choose_glfw_platform();
// What names the current context of a GLFW window to clCreateContext.
std::vector<ContextProperty> window_sharing_properties();

}  // namespace glclbench
