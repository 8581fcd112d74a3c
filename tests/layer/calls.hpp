// OpenCL's calling conventions, from the side that answers and the side that asks.
#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

#include "tests/layer/state.hpp"

namespace glclbench::layer {

// The last three parameters of every clGet*Info call.
struct Reply {
  std::size_t capacity;
  void* out;
  std::size_t* size;

  [[nodiscard]] cl_int bytes(const void* data, std::size_t length) const {
    if (out != nullptr && capacity < length) return CL_INVALID_VALUE;
    if (out != nullptr && length > 0) std::memcpy(out, data, length);
    if (size != nullptr) *size = length;
    return CL_SUCCESS;
  }
  [[nodiscard]] cl_int text(const std::string& data) const {
    return bytes(data.c_str(), data.size() + 1);
  }
  template <typename T>
  [[nodiscard]] cl_int value(const T& data) const {
    return bytes(&data, sizeof(T));
  }
};

// Ends a call that returns an object and reports through `errcode_ret`.
inline std::nullptr_t fail(cl_int* error_out, cl_int error) {
  if (error_out != nullptr) *error_out = error;
  return nullptr;
}

// Zero if the query fails.
template <typename T, typename Query, typename Object>
T info(Query query, Object object, cl_uint name) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): OpenCL's handles are pointers to structs.
  query(object, name, sizeof(T), &value, nullptr);
  return value;
}

template <typename Query, typename Object>
std::string text_info(Query query, Object object, cl_uint name) {
  std::size_t size = 0;
  if (query(object, name, 0, nullptr, &size) != CL_SUCCESS) return {};
  std::string text(size, '\0');
  query(object, name, size, text.data(), nullptr);
  text.resize(std::strlen(text.c_str()));
  return text;
}

inline cl_device_id first_device(cl_context context) {
  std::size_t size = 0;
  next().clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, nullptr, &size);
  std::vector<cl_device_id> devices(size / sizeof(cl_device_id));
  if (devices.empty()) return nullptr;
  next().clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices.data(), nullptr);
  return devices.front();
}

// The parameters that all clEnqueue* calls have.
struct Command {
  cl_command_queue queue;
  cl_uint wait_count;
  const cl_event* waits;
  cl_event* event;

  // Does no work, but keeps the command's place in the queue and gives a real event.
  [[nodiscard]] cl_int skip() const {
    return next().clEnqueueBarrierWithWaitList(queue, wait_count, waits, event);
  }
  [[nodiscard]] Command without_event() const { return {queue, wait_count, waits, nullptr}; }
  [[nodiscard]] cl_context context() const {
    return info<cl_context>(next().clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT);
  }
};

}  // namespace glclbench::layer
