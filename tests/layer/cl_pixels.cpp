#include "tests/layer/cl_pixels.hpp"

#include <array>

namespace glclbench::layer {
namespace {

// `call` is clEnqueueReadImage or clEnqueueWriteImage.
template <typename Call>
cl_int move_image(Call call, const Command& command, const Shared& shared, cl_mem image,
                  auto* pixels) {
  const std::array<size_t, 3> origin{};
  const std::array<size_t, 3> region{shared.width, shared.height, shared.layers};
  return call(command.queue, image, CL_TRUE, origin.data(), region.data(), 0, 0, pixels,
              command.wait_count, command.waits, command.event);
}

}  // namespace

cl_int read_from_cl(const Command& command, const Shared& shared, std::vector<std::byte>& content) {
  content.resize(shared.bytes);
  if (shared.format) {
    return move_image(next().clEnqueueReadImage, command, shared, shared.memory, content.data());
  }
  return next().clEnqueueReadBuffer(command.queue, shared.memory, CL_TRUE, 0, content.size(),
                                    content.data(), command.wait_count, command.waits,
                                    command.event);
}

cl_int write_to_cl(const Command& command, const Shared& shared,
                   const std::vector<std::byte>& content) {
  if (shared.format) {
    return move_image(next().clEnqueueWriteImage, command, shared, shared.memory, content.data());
  }
  return next().clEnqueueWriteBuffer(command.queue, shared.memory, CL_TRUE, 0, content.size(),
                                     content.data(), command.wait_count, command.waits,
                                     command.event);
}

cl_int fill_twin(const Command& command, const Shared& shared) {
  std::vector<std::byte> content;
  if (const cl_int error = read_from_cl(command, shared, content)) return error;
  const std::vector<float> values = shared.format->to_twin(content);
  return move_image(next().clEnqueueWriteImage, command, shared, shared.twin, values.data());
}

cl_int store_twin(const Command& command, const Shared& shared) {
  std::vector<float> values(shared.width * shared.height * shared.layers * 4);
  if (const cl_int error =
          move_image(next().clEnqueueReadImage, command, shared, shared.twin, values.data())) {
    return error;
  }
  return write_to_cl(command, shared, shared.format->from_twin(values));
}

}  // namespace glclbench::layer
