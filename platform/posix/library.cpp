#include "platform/library.hpp"

#include <dlfcn.h>

#include <array>
#include <filesystem>

namespace glclbench {
namespace {

// The portable program has linked none of these, and a machine may lack any. GL's come first, since
// OpenCL drivers look for their functions among the global symbols.
bool open_loaders() {
  const auto open = [](const char* name) {
    return dlopen(name, RTLD_LAZY | RTLD_GLOBAL) != nullptr;
  };
  open("libGLX.so.0");
  open("libEGL.so.1");
  if (!open("libOpenGL.so.0")) open("libGL.so.1");  // distributions package the two apart
  return open("libOpenCL.so.1");
}

}  // namespace

void* load_library(OptionalLibrary library) {
  constexpr std::array kNames = {"libvulkan.so.1", "libnvidia-ml.so.1", "libgbm.so.1"};
  return dlopen(kNames.at(static_cast<std::size_t>(library)), RTLD_NOW | RTLD_LOCAL);
}

void* find_symbol(const char* name, void* library) {
  if (library != nullptr) return dlsym(library, name);
  [[maybe_unused]] static const bool opened = open_loaders();
  return dlsym(RTLD_DEFAULT, name);
}

std::string library_holding(const void* symbol) {
  Dl_info library{};
  if (dladdr(symbol, &library) == 0) return "";
  std::error_code error;
  return std::filesystem::canonical(library.dli_fname, error).filename();
}

}  // namespace glclbench
