#include "platform/installed_drivers.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "platform/environment.hpp"
#include "platform/library.hpp"
#include "platform/posix/system_files.hpp"

namespace glclbench {
namespace {

std::vector<std::string> registered_cl_libraries() {
  // Khronos's loader reads OCL_ICD_FILENAMES and a folder. ocl-icd reads OCL_ICD_VENDORS, which may
  // be a folder, a vendor file or a library.
  std::vector<std::string> libraries = list_variable("OCL_ICD_FILENAMES");
  const std::string folder = variable("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
  const std::string vendors = variable("OCL_ICD_VENDORS", folder);
  std::error_code error;
  if (vendors.ends_with(".icd")) {
    const bool bare = vendors.find('/') == std::string::npos;
    libraries.push_back(value_in(bare ? folder + "/" + vendors : vendors));
  } else if (std::filesystem::is_directory(vendors, error)) {
    for (const auto& file : entries_of(vendors)) {
      if (file.extension() == ".icd") libraries.push_back(value_in(file));
    }
  } else if (vendors.find(".so") != std::string::npos) {
    libraries.push_back(vendors);
  }
  std::erase(libraries, "");
  std::sort(libraries.begin(), libraries.end());
  libraries.erase(std::unique(libraries.begin(), libraries.end()), libraries.end());
  return libraries;
}

}  // namespace

std::vector<std::string> cl_vendor_libraries() {
  return has_cl_loader() ? registered_cl_libraries() : std::vector<std::string>();
}

std::vector<std::string> egl_vendor_files() {
  std::vector<std::string> files = list_variable("__EGL_VENDOR_LIBRARY_FILENAMES");
  if (!files.empty()) return files;
  for (const std::string& folder : list_variable(
           "__EGL_VENDOR_LIBRARY_DIRS", "/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d")) {
    for (const auto& file : entries_of(folder)) {
      if (file.extension() == ".json") files.push_back(file);
    }
  }
  return files;
}

bool has_cl_setup() { return !registered_cl_libraries().empty(); }

bool has_cl_loader() { return find_symbol("clGetPlatformIDs") != nullptr; }

void restrict_cl_loader(std::span<const std::string> libraries,
                        const std::function<void()>& first_call) {
  if (libraries.empty() || libraries.front().empty()) return;
  // Khronos's loader takes a list of libraries in OCL_ICD_FILENAMES.
  setenv("OCL_ICD_FILENAMES", fmt::format("{}", fmt::join(libraries, ":")).c_str(), 1);
  // ocl-icd takes one in OCL_ICD_VENDORS.
  if (std::count(libraries.begin(), libraries.end(), libraries.front()) == std::ssize(libraries)) {
    setenv("OCL_ICD_VENDORS", libraries.front().c_str(), 1);
    return;
  }
  // For several it needs a folder of vendor files.
  std::string folder = std::filesystem::temp_directory_path() / "glclbench-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  for (const std::string& library : libraries) {
    std::ofstream(fmt::format("{}/{}.icd", folder, std::hash<std::string>()(library)))
        << library << '\n';
  }
  setenv("OCL_ICD_VENDORS", folder.c_str(), 1);
  first_call();
  std::filesystem::remove_all(folder);
}

void expose_mesa_interop() {
  for (const char* library : {"libEGL_mesa.so.0", "libGLX_mesa.so.0"}) {
    dlopen(library, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
  }
}

bool over_stand_in_kernel() { return !variable("FAKEDRM").empty(); }

bool pocl_cache_writable() {
  const std::string home = variable("HOME");
  const std::string caches = variable("XDG_CACHE_HOME", home.empty() ? "/tmp" : home + "/.cache");
  std::error_code error;
  const std::string folder = variable("POCL_CACHE_DIR", caches + "/pocl");
  // PoCL has been started by now, and has made the folder if it could.
  return std::filesystem::is_directory(folder, error) && access(folder.c_str(), W_OK) == 0;
}

std::string pci_address_of_node(const std::string& node) {
  // Every DRM node has the major number 226, and its minor number ends its name.
  const std::string minor = node.substr(node.find_last_not_of("0123456789") + 1);
  return value_in("/sys/dev/char/226:" + minor + "/device/uevent", "PCI_SLOT_NAME");
}

}  // namespace glclbench
