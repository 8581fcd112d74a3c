#include "platform/library.hpp"

#include <array>

#include "platform/files.hpp"
#include "platform/installed_drivers.hpp"
#include "platform/windows/win32.hpp"

namespace glclbench {
namespace {

// Beside the program or in the system's folder, and not in the current one.
HMODULE open_dll(const wchar_t* name) {
  return LoadLibraryExW(name, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

// The program links it for loading at the first call, and so starts without it.
HMODULE cl_loader() {
  static const auto loader = open_dll(L"OpenCL.dll");
  return loader;
}

}  // namespace

bool has_cl_loader() { return cl_loader() != nullptr; }

void* load_library(OptionalLibrary library) {
  if (library == OptionalLibrary::kGbm) return nullptr;
  return open_dll(library == OptionalLibrary::kVulkan ? L"vulkan-1.dll" : L"nvml.dll");
}

void* find_symbol(const char* name, void* library) {
  const HMODULE module = library != nullptr ? static_cast<HMODULE>(library) : cl_loader();
  return module != nullptr ? reinterpret_cast<void*>(GetProcAddress(module, name)) : nullptr;
}

std::string library_holding(const void* symbol) {
  HMODULE module = nullptr;
  std::array<wchar_t, MAX_PATH> path{};
  if (!GetModuleHandleExW(
          GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
          static_cast<const wchar_t*>(symbol), &module)) {
    return "";
  }
  GetModuleFileNameW(module, path.data(), MAX_PATH);
  return base_name(utf8(path.data()));
}

}  // namespace glclbench
