// The frames of a user's program as images and as buffers, and the copy from one to another.
#pragma once

#include "gpu/cl_images.hpp"
#include "strategies/strategy.hpp"
#include "strategies/support/defines.hpp"

namespace glclbench {

// How a memory object holds a frame.
struct Holding {
  bool image = false;
  Arrival arrival;

  // Whether a user's kernel can be given it as it is: a 2D image of the frame's size that reads
  // as the stored values, or the format's own bytes.
  [[nodiscard]] bool plain() const;
};

// An object of a frame's size that is plain. An image of rgb8 has a fourth channel.
cl::Memory plain_object(const Rig& rig, bool image, cl_mem_flags access = CL_MEM_READ_WRITE);

cl::array<cl::size_type, 3> region_of(Size size);

// One of the kernels that follow kernels/words.cl, with the shape of its launch.
class HelperKernel {
 public:
  // `source` describes what it reads.
  HelperKernel(const Rig& rig, const Holding& source, Defines defines, const std::string& file,
               const char* name);

  static std::size_t groups(const Rig& rig);

  cl::Kernel& kernel() { return kernel_; }
  void enqueue(const cl::CommandQueue& queue, cl::Event* event) const {
    queue.enqueueNDRangeKernel(kernel_, cl::NullRange, items_, group_, nullptr, event);
  }

 private:
  cl::Kernel kernel_;
  std::size_t group_, items_;
};

class Conversion {
 public:
  Conversion(const Rig& rig, const Holding& from, const Holding& to);

  void enqueue(const cl::CommandQueue& queue, const cl::Memory& from, const cl::Memory& to,
               cl::Event* event = nullptr);

 private:
  Size size_;
  std::size_t bytes_;
  Holding from_, to_;
  std::optional<HelperKernel> helper_;  // none where the driver copies
};

}  // namespace glclbench
