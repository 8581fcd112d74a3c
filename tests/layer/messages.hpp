// How the layer tells a test's reader which rule was broken.
#pragma once

#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace glclbench::layer {

// Says why on standard error, and returns `error`.
inline cl_int refuse(cl_int error, const std::string& why) {
  std::fprintf(stderr, "glclbench test layer: %s (error %d)\n", why.c_str(), error);
  return error;
}

[[noreturn]] inline void die(const std::string& why) {
  std::fprintf(stderr, "glclbench test layer: %s\n", why.c_str());
  std::abort();
}

}  // namespace glclbench::layer
