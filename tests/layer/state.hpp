// All that the layer remembers. OpenCL calls carry no pointer for a layer, so it is process-wide.
#pragma once

#include <CL/cl_icd.h>

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tests/layer/formats.hpp"
#include "tests/layer/settings.hpp"

namespace glclbench::layer {

// A GL context, as context properties name it.
struct GlContext {
  cl_context_properties handle = 0;
  cl_context_properties glx_display = 0;
  cl_context_properties egl_display = 0;
  cl_context_properties wgl_dc = 0;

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
  cl_mem_flags access = 0;
  // Through external memory, where a cube map is an array of six layers.
  bool imported = false;
  // A texture's target, a cube map's face or GL_RENDERBUFFER. Zero for a buffer.
  cl_GLenum target = 0;
  cl_GLint level = 0;
  // Empty for a buffer.
  std::optional<SharedFormat> format;
  std::size_t width = 0;
  std::size_t height = 0;
  // Of an array, or the slices of a 3D texture.
  std::size_t layers = 1;
  std::size_t bytes = 0;
  // The application's handle, which holds the stored bytes.
  cl_mem memory = nullptr;
  // What kernels get in its place, if the format needs a twin.
  cl_mem twin = nullptr;
  std::atomic<int> references = 1;
  std::atomic<bool> acquired = false;

  [[nodiscard]] bool is_writable() const { return access != CL_MEM_READ_ONLY; }
  [[nodiscard]] bool is_layered() const;
  [[nodiscard]] bool is_face() const;
  // From 0 for +X to 5 for -Z, and 0 for what is no face.
  [[nodiscard]] int face() const;
  [[nodiscard]] std::size_t layer_bytes() const { return width * height * format->pixel_bytes; }
  // Such as "rgba8 640x480", "r8 64x32x3 array", "r8 8x8 level 1" or "buffer 4096".
  [[nodiscard]] std::string describe() const;
};

// A range of a buffer that the application has mapped.
struct Mapping {
  std::size_t offset = 0;
  std::size_t size = 0;
  bool written = false;
};

// What a fault has to know of one memory object, or of the process.
struct History {
  std::uint64_t matching_calls = 0;
  // What the last transfer delivered, by its offset.
  std::map<std::size_t, std::vector<std::byte>> delivered;
  std::map<void*, Mapping> mappings;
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
  std::map<cl_mem, std::span<std::byte>> dma_bufs;  // their mappings
  // By memory object, or under null for the process.
  std::map<cl_mem, History> histories;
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
