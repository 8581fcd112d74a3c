// What the parts of the preloaded library have in common.
#pragma once

#include <EGL/egl.h>
#include <dlfcn.h>

#include <cstdlib>
#include <string_view>
#include <vector>

#include "tests/layer/gpus.hpp"

namespace glclbench::layer {

inline std::vector<const Gpu*> gl_gpus() {
  const char* list = std::getenv("GLCLBENCH_GL_GPUS");
  return parse_gpus(list == nullptr ? "" : list);
}

// The function that this library's one of the same name hides.
template <typename Function>
Function original(const char* name) {
  return reinterpret_cast<Function>(dlsym(RTLD_NEXT, name));
}

// A function of Mesa's.
template <typename Function>
Function driver(const char* name) {
  return reinterpret_cast<Function>(original<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress")(name));
}

struct NamedFunction {
  using Address = void (*)();
  template <typename Function>
  NamedFunction(std::string_view key, Function* function)
      : name(key), address(reinterpret_cast<Address>(function)) {}

  std::string_view name;
  Address address;
};

// Null if none has the name.
inline NamedFunction::Address find_named(const std::vector<NamedFunction>& functions,
                                         std::string_view name) {
  for (const NamedFunction& function : functions) {
    if (function.name == name) return function.address;
  }
  return nullptr;
}

// One of the functions with which GL imports memory and semaphores, or null.
NamedFunction::Address gl_import_function(std::string_view name);

// glDispatchCompute, as late as GLCLBENCH_GL_DELAYS asks.
void delayed_dispatch(unsigned across, unsigned down, unsigned deep);

}  // namespace glclbench::layer
