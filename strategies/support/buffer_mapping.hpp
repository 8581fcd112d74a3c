// A CL buffer whose first bytes are the host's between map() and unmap().
#pragma once

#include <utility>

#include "gpu/cl_api.hpp"

namespace glclbench {

class BufferMapping {
 public:
  BufferMapping(const cl::CommandQueue& queue, cl::Buffer buffer, std::size_t bytes)
      : queue_(queue), buffer_(std::move(buffer)), bytes_(bytes) {
    const bool output = (buffer_.getInfo<CL_MEM_FLAGS>() & CL_MEM_WRITE_ONLY) != 0;
    map(queue, output ? CL_MAP_READ : CL_MAP_WRITE_INVALIDATE_REGION);
    wait();
  }
  BufferMapping(BufferMapping&&) = default;
  ~BufferMapping() {
    if (buffer_() == nullptr || data_ == nullptr) return;
    clEnqueueUnmapMemObject(queue_(), buffer_(), data_, 0, nullptr, nullptr);
    clFinish(queue_());
  }

  [[nodiscard]] const cl::Buffer& buffer() const { return buffer_; }
  [[nodiscard]] void* data() const { return data_; }

  // For writing, invalidating spares the driver from copying the old frame back to the host. For
  // reading, this is the download.
  void map(const cl::CommandQueue& queue, cl_map_flags use = CL_MAP_WRITE_INVALIDATE_REGION,
           cl::Event* event = nullptr) {
    data_ = queue.enqueueMapBuffer(buffer_, CL_FALSE, use, 0, bytes_, nullptr, &mapped_);
    if (event != nullptr) *event = mapped_;
  }
  void wait() const { mapped_.wait(); }

  // The pointer for clEnqueueUnmapMemObject, which is the upload on a device with its own memory.
  void* give_up() { return std::exchange(data_, nullptr); }
  void unmap(const cl::CommandQueue& queue, cl::Event* event) {
    queue.enqueueUnmapMemObject(buffer_, give_up(), nullptr, event);
  }

 private:
  cl::CommandQueue queue_;
  cl::Buffer buffer_;
  std::size_t bytes_;
  void* data_ = nullptr;
  cl::Event mapped_;
};

}  // namespace glclbench
