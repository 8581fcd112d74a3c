// OpenCL images and buffers that are GL's objects, and how their pixels arrive.
#pragma once

#include "gpu/cl_context.hpp"
#include "gpu/texture.hpp"

namespace glclbench {

// These throw Unsupported when the driver refuses.
cl::ImageGL share_texture(const ClContext& cl, const Texture& texture);
cl::BufferGL share_buffer(const ClContext& cl, const GlObject& buffer);
void require_image_size(const ClContext& cl, Size size);

// The CL format with the same stored bits. rgb8, which has none, gets four channels.
cl::ImageFormat stored_image_format(const Format& format);

// What a driver may do to a texture's format when it shares it.
struct Arrival {
  bool padded = false;   // rgb8 has a fourth byte
  bool swapped = false;  // the bytes are in BGRA order
  bool decoded = false;  // read_imagef turns sRGB into linear values
};
Arrival arrival_of(const cl::Image& image, const Format& format);

}  // namespace glclbench
