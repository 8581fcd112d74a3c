// What a driver can answer besides success.
#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "gpu/advice.hpp"
#include "gpu/cause.hpp"

namespace glclbench {

// A clean refusal. The message says what the user can do about it.
struct Unsupported : std::runtime_error {
  explicit Unsupported(const std::string& message, Cause why = Cause::kRefused)
      : std::runtime_error(message), cause(why) {}

  Cause cause;
};

// A refusal for lack of memory.
struct OutOfMemory : Unsupported {
  explicit OutOfMemory(const std::string& message, std::string_view advice = {})
      : Unsupported(message, Cause::kOutOfMemory), if_refused(advice) {}

  std::string_view if_refused;  // drivers give the same codes to plain refusals
};

// A GL or Vulkan call that should have worked.
struct DriverError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct ClError {
  int code;
  std::string_view name;
};

std::span<const ClError> cl_errors();
std::optional<std::string_view> cl_error_name(int code);

// "clCreateContext gave CL_INVALID_OPERATION (-59)"
std::string cl_failure(std::string_view call, int code);
bool is_cl_memory_error(int code);

// Throws Unsupported, or OutOfMemory, with the call, the error and the next step.
[[noreturn]] void refuse(std::string_view call, int code);

}  // namespace glclbench
