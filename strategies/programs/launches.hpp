// The kernels of a user's program for one frame in flight, and the memory that only they use.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "strategies/programs/conversion.hpp"

namespace glclbench {

// The same pixels for the parameters that are images and for those that are pointers.
struct Forms {
  cl::Memory image, buffer;

  cl::Memory& of(bool as_image) { return as_image ? image : buffer; }
  [[nodiscard]] const cl::Memory& of(bool as_image) const { return as_image ? image : buffer; }
};

// A plain object with those bytes of a frame, which no route has touched. A buffer gets
// `guard_bytes` of kPoison behind them.
cl::Memory filled_object(const Rig& rig, bool image, std::span<const std::byte> bytes,
                         std::size_t guard_bytes = 0);

// The pixels in each form in which the program takes that role.
Forms forms_of(const Rig& rig, Parameter::Role role, std::span<const std::byte> bytes,
               std::size_t guard_bytes = 0);

class Launches {
 public:
  // Its own memory starts as zeros.
  Launches(const Rig& rig, const Forms& reference, std::size_t guard_bytes = 0);

  [[nodiscard]] const cl::Kernel& kernel(std::size_t index) const { return kernels_[index]; }
  [[nodiscard]] const std::map<std::string, cl::Memory>& own() const { return own_; }

  // For the launches that follow.
  void set_objects(const Forms& frame, const cl::Memory& output);
  void enqueue(std::size_t index, const cl::CommandQueue& queue, cl::Event* event) const;

 private:
  void set_argument(cl::Kernel& kernel, cl_uint index, const Parameter& parameter,
                    const Forms& reference, std::size_t guard_bytes);

  const Rig& rig_;
  std::vector<cl::Kernel> kernels_;
  std::vector<std::pair<cl::NDRange, cl::NDRange>> grids_;
  std::map<std::string, cl::Memory> own_;
  cl::Sampler sampler_;
};

}  // namespace glclbench
