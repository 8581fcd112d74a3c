#include "gpu/devices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace glclbench {
namespace {

std::string first_line(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  return line.erase(line.find_last_not_of(" \t\r") + 1);
}

std::string variable_or(const char* name, const std::string& fallback) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

std::vector<std::string> colon_list(const std::string& text) {
  std::vector<std::string> items;
  std::istringstream stream(text);
  for (std::string item; std::getline(stream, item, ':');) {
    if (!item.empty()) items.push_back(item);
  }
  return items;
}

std::vector<std::string> files_in(const std::string& folder, std::string_view extension) {
  std::vector<std::string> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

bool same_hardware(const GlDevice& gl, const ClDevice& cl) {
  if (gl.software || cl.software) return gl.software && cl.software;
  if (!gl.uuid.empty() && !cl.uuid.empty()) return gl.uuid == cl.uuid;
  return !cl.name.empty() && gl.name.find(cl.name) != std::string::npos;
}

std::string uuid_text(std::span<const std::uint8_t, 16> bytes) {
  if (std::all_of(bytes.begin(), bytes.end(), [](std::uint8_t byte) { return byte == 0; })) {
    return "";
  }
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    text += fmt::format("{}{:02x}", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", bytes[i]);
  }
  return text;
}

std::string pcie_link_of(const std::string& pci_address) {
  const std::filesystem::path device = "/sys/bus/pci/devices/" + pci_address;
  const std::string speed = first_line(device / "current_link_speed");
  const std::string width = first_line(device / "current_link_width");
  return speed.empty() || speed.starts_with("Unknown") ? "" : speed + " x" + width;
}

std::vector<std::string> cl_vendor_libraries() {
  // Khronos's loader reads OCL_ICD_FILENAMES and a folder. ocl-icd reads OCL_ICD_VENDORS, which may
  // be a folder, a vendor file or a library.
  std::vector<std::string> libraries = colon_list(variable_or("OCL_ICD_FILENAMES", ""));
  const std::string folder = variable_or("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
  const std::string vendors = variable_or("OCL_ICD_VENDORS", folder);
  std::error_code error;
  if (vendors.ends_with(".icd")) {
    const bool bare = vendors.find('/') == std::string::npos;
    libraries.push_back(first_line(bare ? folder + "/" + vendors : vendors));
  } else if (std::filesystem::is_directory(vendors, error)) {
    for (const std::string& file : files_in(vendors, ".icd")) libraries.push_back(first_line(file));
  } else if (vendors.find(".so") != std::string::npos) {
    libraries.push_back(vendors);
  }
  std::erase(libraries, "");
  std::sort(libraries.begin(), libraries.end());
  libraries.erase(std::unique(libraries.begin(), libraries.end()), libraries.end());
  return libraries;
}

std::vector<std::string> egl_vendor_files() {
  std::vector<std::string> files = colon_list(variable_or("__EGL_VENDOR_LIBRARY_FILENAMES", ""));
  if (!files.empty()) return files;
  for (const std::string& folder : colon_list(variable_or(
           "__EGL_VENDOR_LIBRARY_DIRS", "/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d"))) {
    for (const std::string& file : files_in(folder, ".json")) files.push_back(file);
  }
  return files;
}

}  // namespace glclbench
