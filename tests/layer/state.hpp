// All that the layer remembers. OpenCL calls carry no pointer for a layer, so it is process-wide.
#pragma once

#include <CL/cl_icd.h>

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "tests/layer/formats.hpp"
#include "tests/layer/settings.hpp"

namespace glclbench::layer {

// A GL context, as context properties name it.
struct GlContext {
  cl_context_properties handle = 0;
  cl_context_properties glx_display = 0;
  cl_context_properties egl_display = 0;

  bool operator==(const GlContext&) const = default;
};

// The `references` below count the application's alone. A driver's count includes its own.
struct Context {
  GlContext gl;
  int references = 1;
};

// A CL image or buffer that stands for a GL object.
struct Shared {
  cl_context context = nullptr;
  GlContext gl;
  cl_GLuint name = 0;
  // Empty for a buffer.
  std::optional<SharedFormat> format;
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t bytes = 0;
  // The application's handle, which holds the stored bytes.
  cl_mem memory = nullptr;
  // What kernels get in its place, if it is reported as CL_sRGBA.
  cl_mem decoded = nullptr;
  std::atomic<int> references = 1;
  std::atomic<bool> acquired = false;

  // "rgba8 640x480" or "buffer 4096".
  [[nodiscard]] std::string describe() const;
};

struct State {
  // Set once, while the loader starts.
  cl_icd_dispatch next{};
  cl_icd_dispatch own{};
  Options options;
  Fault fault;

  // Guards the maps. Never held during a call into a driver.
  std::mutex mutex;
  std::map<cl_context, Context> contexts;
  std::map<cl_mem, std::shared_ptr<Shared>> shared;
  std::map<cl_kernel, std::map<cl_uint, std::weak_ptr<Shared>>> shared_arguments;
  // Calls that matched the fault, by memory object, or under null for the process.
  std::map<cl_mem, std::uint64_t> fault_calls;
};

State& state();

// The next layer, or the driver.
inline const cl_icd_dispatch& next() { return state().next; }

// Null for an ordinary memory object.
std::shared_ptr<Shared> find_shared(cl_mem memory);

// Empty for a context made without GL properties.
std::optional<GlContext> gl_context_of(cl_context context);

// Appends a line to the file of the `log` option, if there is one.
void log_line(const std::string& line);

}  // namespace glclbench::layer
