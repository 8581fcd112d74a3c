// Libraries that are opened at run time, because a machine may not have them.
#pragma once

#include <string>

namespace glclbench {

enum class OptionalLibrary { kVulkan, kNvml, kGbm };

// Null if it is not installed. It is never closed: drivers leave exit handlers behind.
void* load_library(OptionalLibrary library);

// Null if there is no such symbol. Without a library, it looks in the OpenCL loader, and on Linux
// in GL's loaders too.
void* find_symbol(const char* name, void* library = nullptr);

// The same as a pointer to a function: `find_function<PFN_vkGetInstanceProcAddr>(name, loader)`.
template <typename Pointer>
Pointer find_function(const char* name, void* library = nullptr) {
  return reinterpret_cast<Pointer>(find_symbol(name, library));
}

// The base name of the library file that holds a symbol, after links.
std::string library_holding(const void* symbol);

}  // namespace glclbench
