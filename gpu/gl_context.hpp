// A current OpenGL 4.5 core context, from GLFW or from EGL.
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

 private:
  [[nodiscard]] virtual std::string pci_address() const { return ""; }

  GlDevice device_;
};

std::unique_ptr<GlContext> create_glfw_context();

// Each system's half of gpu/ has these.
std::unique_ptr<GlContext> create_egl_context(int device_index);
int egl_device_count();
// Called before GLFW starts.
void choose_glfw_platform();
// What names the current context of a GLFW window to clCreateContext.
std::vector<ContextProperty> window_sharing_properties();

}  // namespace glclbench
