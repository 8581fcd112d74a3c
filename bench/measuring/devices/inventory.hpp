// The machine's devices. Each driver is asked in a process of its own, where it may crash.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gpu/cause.hpp"
#include "gpu/devices.hpp"
#include "platform/process.hpp"

namespace glclbench {

// The kinds of GL context that this system has.
std::vector<std::string> context_kinds();

// Devices are sorted by what they are, the best first, and not by the order of their drivers.
class Inventory {
 public:
  explicit Inventory(double timeout_s);

  std::vector<GlDevice> gl;
  std::vector<ClDevice> cl;
  std::vector<GlDevice> old_gl;               // those that are too old, and so not in `gl`
  std::optional<std::size_t> display_device;  // the GL device that drives the user's display
  bool has_display = false;
  std::string cl_loader;
  std::vector<std::string> empty_platforms;
  std::vector<std::string> silent_libraries;  // named as a vendor's driver, but gave no platform
  std::vector<std::string> warnings;          // such as drivers that crashed while being listed

  // The CL devices that are the same hardware as that GL device.
  [[nodiscard]] std::vector<std::size_t> partners_of(std::size_t device) const;

  // The way to a GL device through "glfw" or "egl". Throws Unsupported with the cause. For GLFW
  // without a display, it starts a private X server.
  GlAccess access(std::size_t device, const std::string& context, const std::string& api) {
    GlAccess way = access(device, context);
    way.api = api;
    return way;
  }
  void stop_x_server();

 private:
  GlAccess access(std::size_t device, const std::string& context);
  std::vector<std::string> find_cl_devices();  // returns the failures
  void find_egl_devices();
  bool set_aside(const GlDevice& device);  // if it is too old
  // Notes the way to whichever device GLFW reaches in that environment, and returns the device.
  std::optional<std::size_t> look_through_glfw(const Environment& environment, bool add_new);
  [[nodiscard]] std::optional<std::size_t> index_of(const GlDevice& device) const;

  // That of an Xvfb, which the first call starts. Throws Unsupported.
  std::string private_display();

  double timeout_s_;
  std::unique_ptr<Process> x_server_;  // ends with this object, or with the thread that started it
  std::string x_display_;
  std::string glfw_problem_;
  Cause glfw_cause_ = Cause::kNone;
};

}  // namespace glclbench
