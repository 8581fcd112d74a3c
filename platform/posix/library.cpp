#include "platform/library.hpp"

#include <dlfcn.h>

#include <array>
#include <filesystem>

namespace glclbench {

void* load_library(OptionalLibrary library) {
  constexpr std::array kNames = {"libvulkan.so.1", "libnvidia-ml.so.1", "libgbm.so.1"};
  return dlopen(kNames.at(static_cast<std::size_t>(library)), RTLD_NOW | RTLD_LOCAL);
}

void* find_symbol(const char* name, void* library) {
  return dlsym(library != nullptr ? library : RTLD_DEFAULT, name);
}

std::string library_holding(const void* symbol) {
  Dl_info library{};
  if (dladdr(symbol, &library) == 0) return "";
  std::error_code error;
  return std::filesystem::canonical(library.dli_fname, error).filename();
}

}  // namespace glclbench
