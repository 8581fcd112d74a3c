#include "bench/measuring/devices/inventory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/devices/hints.hpp"
#include "bench/measuring/supervisor/worker_process.hpp"
#include "gpu/errors.hpp"
#include "platform/installed_drivers.hpp"
#include "platform/system.hpp"

namespace glclbench {
namespace {

bool died(const Reply& reply) {
  return reply.status == Status::kCrashed || reply.status == Status::kTimeout;
}

std::string failure_of(const char* api, const std::string& driver, const Reply& reply) {
  return fmt::format("the {} driver{}{} {}: {}", api, driver.empty() ? "" : " ",
                     without_paths(driver), reply.status == Status::kTimeout ? "hung" : "failed",
                     reply.reason);
}

const GlAccess* find_access(const GlDevice& device, const std::string& context) {
  const auto found = std::ranges::find(device.accesses, context, &GlAccess::context);
  return found == device.accesses.end() ? nullptr : &*found;
}

}  // namespace

Inventory::Inventory(double timeout_s) : timeout_s_(timeout_s) {
  const bool under_x11 = this_system().reaches_each_gpu;
  has_display = !under_x11 || !variable("DISPLAY").empty();
  // The two searches touch different members, but for the warnings.
  std::future<std::vector<std::string>> cl_failures =
      std::async(std::launch::async, [this] { return find_cl_devices(); });
  if (under_x11) find_egl_devices();
  if (has_display) {
    display_device = look_through_glfw({}, true);
    has_display = !under_x11 || display_device.has_value() || glfw_cause_ != Cause::kNoDisplay;
  }
  if (gl.empty() && !has_display) {
    try {
      look_through_glfw({{"DISPLAY", private_display()}}, true);
    } catch (const Unsupported& refusal) {
      glfw_problem_ = refusal.what();
    }
  }
  for (std::string& failure : cl_failures.get()) warnings.push_back(std::move(failure));
  const std::optional<GlDevice> shown =
      display_device ? std::optional(gl[*display_device]) : std::nullopt;
  sort_best_first(gl, cl);
  if (shown) display_device = index_of(*shown);
  for (std::string& warning : driver_warnings(*this)) warnings.push_back(std::move(warning));
}

std::vector<std::string> context_kinds() {
  if (!this_system().reaches_each_gpu) return {"glfw"};
  return {"egl", "glfw"};
}

std::vector<std::string> Inventory::find_cl_devices() {
  std::vector<std::string> libraries = cl_vendor_libraries();
  if (libraries.empty()) libraries.emplace_back();
  auto replies = transformed(libraries, [&](const std::string& library) {
    return std::async(std::launch::async, ask_once,
                      Request{Ask::kListCl, {.cl = {{.library = library}}}}, timeout_s_);
  });
  std::vector<std::string> problems;
  for (std::size_t i = 0; i < libraries.size(); ++i) {
    const Reply reply = replies[i].get();
    if (is_failure(reply.status)) problems.push_back(failure_of("OpenCL", libraries[i], reply));
    if (reply.status != Status::kOk) continue;
    cl_loader = reply.loader;
    if (reply.cl.empty() && reply.empty_platforms.empty() && !libraries[i].empty()) {
      silent_libraries.push_back(without_paths(libraries[i]));
    }
    empty_platforms.insert(empty_platforms.end(), reply.empty_platforms.begin(),
                           reply.empty_platforms.end());
    for (const ClDevice& device : reply.cl) {
      // One driver may be registered twice, under two spellings of its library.
      const auto same = [&](const ClDevice& known) {
        return known.platform == device.platform && known.ordinal == device.ordinal &&
               known.name == device.name;
      };
      if (std::ranges::none_of(cl, same)) cl.push_back(device);
    }
  }
  return problems;
}

void Inventory::find_egl_devices() {
  std::vector<std::string> vendors = egl_vendor_files();
  if (vendors.empty()) vendors.emplace_back();
  for (const std::string& vendor : vendors) {
    GlAccess access{"egl"};
    if (!vendor.empty()) access.environment = {{"__EGL_VENDOR_LIBRARY_FILENAMES", vendor}};
    for (int count = 1; access.egl_index < count; ++access.egl_index) {
      Reply reply = ask_once({Ask::kDescribeGl, {access}}, timeout_s_);
      count = std::max(count, reply.egl_devices);
      if (died(reply)) warnings.push_back(failure_of("EGL", vendor, reply));
      // Mesa offers its software renderer again for each card that it has no driver for. Cards
      // without a UUID cannot be told from their twins, so each counts.
      const bool unique = reply.gl.software || !reply.gl.uuid.empty();
      if (reply.status != Status::kOk || set_aside(reply.gl) || (unique && index_of(reply.gl)))
        continue;
      reply.gl.accesses = {access};
      gl.push_back(reply.gl);
    }
  }
}

std::optional<std::size_t> Inventory::index_of(const GlDevice& device) const {
  for (std::size_t i = 0; i < gl.size(); ++i) {
    // Older Mesa gives twin cards one UUID. GLX does not tell the address.
    const bool same_slot = device.pci_address.empty() || gl[i].pci_address == device.pci_address;
    if (gl[i].uuid == device.uuid && gl[i].name == device.name && same_slot) return i;
  }
  return std::nullopt;
}

bool Inventory::set_aside(const GlDevice& device) {
  const auto same = [&](const GlDevice& known) { return known.name == device.name; };
  if (device.too_old && std::ranges::none_of(old_gl, same)) old_gl.push_back(device);
  return device.too_old;
}

std::optional<std::size_t> Inventory::look_through_glfw(const Environment& environment,
                                                        bool add_new) {
  GlAccess access{"glfw", 0, environment};
  const Reply reply = ask_once({Ask::kDescribeGl, {access}}, timeout_s_);
  if (died(reply)) warnings.push_back(failure_of(this_system().window_gl, "of the display", reply));
  if (reply.status != Status::kOk) {
    glfw_problem_ = reply.reason;
    glfw_cause_ = reply.cause;
    return std::nullopt;
  }
  if (set_aside(reply.gl)) return std::nullopt;
  if (!index_of(reply.gl) && add_new) gl.push_back(reply.gl);
  const std::optional<std::size_t> index = index_of(reply.gl);
  if (index && find_access(gl[*index], "glfw") == nullptr) {
    access.pci_address = gl[*index].pci_address;
    gl[*index].accesses.push_back(access);
  }
  return index;
}

std::vector<std::size_t> Inventory::partners_of(std::size_t device) const {
  std::vector<std::size_t> partners;
  for (std::size_t i = 0; i < cl.size(); ++i) {
    if (same_hardware(gl[device], cl[i])) partners.push_back(i);
  }
  return partners;
}

GlAccess Inventory::access(std::size_t device, const std::string& context) {
  if (const GlAccess* known = find_access(gl[device], context)) return *known;
  if (!this_system().reaches_each_gpu)
    throw Unsupported("this system has no EGL; use --context glfw");
  if (context == "egl")
    throw Unsupported(
        "EGL does not list this device; install its EGL driver, or use --context glfw");

  Environment base;
  if (!has_display) base["DISPLAY"] = private_display();
  // The vendors' ways to pick a device other than the display's.
  std::vector<Environment> choices;
  if (gl[device].software) {
    choices = {{{"__GLX_VENDOR_LIBRARY_NAME", "mesa"}, {"LIBGL_ALWAYS_SOFTWARE", "1"}}};
  } else if (gl[device].maker == Vendor::kNvidia) {
    choices = {{{"__GLX_VENDOR_LIBRARY_NAME", "nvidia"}},
               {{"__GLX_VENDOR_LIBRARY_NAME", "nvidia"}, {"__NV_PRIME_RENDER_OFFLOAD", "1"}}};
  } else {
    std::string tag = "pci-" + gl[device].pci_address;
    std::ranges::replace_if(
        tag, [](char c) { return c == ':' || c == '.'; }, '_');
    if (!gl[device].pci_address.empty()) {
      choices = {{{"__GLX_VENDOR_LIBRARY_NAME", "mesa"}, {"DRI_PRIME", tag}}};
    }
    for (std::size_t i = 1; i < gl.size(); ++i)
      choices.push_back({{"DRI_PRIME", std::to_string(i)}});
  }
  glfw_problem_ = "GLX reaches only another device";
  for (Environment& choice : choices) {
    choice.insert(base.begin(), base.end());
    if (look_through_glfw(choice, false) == device) return *find_access(gl[device], context);
  }
  throw Unsupported(
      fmt::format("no GLFW context on this device ({}); use --context egl", glfw_problem_));
}

}  // namespace glclbench
