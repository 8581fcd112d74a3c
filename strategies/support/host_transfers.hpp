// The device's end of a route through host memory. It is a buffer, or an image where a user's
// program takes one, which then needs no conversion.
#pragma once

#include "strategies/programs/conversion.hpp"

namespace glclbench {

// OpenCL has no image with three bytes to a pixel.
inline bool uploads_image(const Job& job) {
  return job.runs_program() && job.format.channels != 3 &&
         !job.program.takes(Parameter::kFrame, false);
}
inline bool downloads_image(const Job& job) {
  return job.runs_program() && job.format.channels != 3 && job.round_trip &&
         job.program.takes(Parameter::kOutput, true);
}

class UploadTarget {
 public:
  explicit UploadTarget(const Rig& rig)
      : width_(rig.job.size.width), row_bytes_(rig.job.row_bytes()) {
    if (uploads_image(rig.job)) {
      image_ = as_image(plain_object(rig, true, rig.frame_access()));
    } else {
      buffer_ = rig.cl->buffer(rig.frame_access(), rig.buffer_bytes());
    }
  }

  [[nodiscard]] const cl::Memory& object() const {
    if (image_() != nullptr) return image_;
    return buffer_;
  }

  // `host` has those rows alone. They are counted from the rig's first.
  void enqueue_write(const cl::CommandQueue& queue, cl_bool blocking, Rows rows, const void* host,
                     cl::Event* event) const {
    if (image_() != nullptr) {
      queue.enqueueWriteImage(image_, blocking, {0, static_cast<cl::size_type>(rows.first), 0},
                              region_of({width_, rows.count}), 0, 0, host, nullptr, event);
    } else {
      queue.enqueueWriteBuffer(buffer_, blocking, rows.first * row_bytes_, rows.count * row_bytes_,
                               host, nullptr, event);
    }
  }

 private:
  int width_;
  std::size_t row_bytes_;
  cl::Image2D image_;  // it has one of the two
  cl::Buffer buffer_;
};

}  // namespace glclbench
