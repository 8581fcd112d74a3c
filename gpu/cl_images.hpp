// OpenCL images and buffers that are GL's objects, and how their pixels arrive.
#pragma once

#include "gpu/cl_context.hpp"
#include "gpu/texture.hpp"

namespace glclbench {

// These throw Unsupported when the driver refuses.
// The object as it is: an array arrives as an image array, a cube's face as a 2D image.
cl::ImageGL share_texture(const ClContext& cl, const Texture& texture,
                          cl_mem_flags access = CL_MEM_READ_ONLY);
cl::BufferGL share_buffer(const ClContext& cl, const GlObject& buffer,
                          cl_mem_flags access = CL_MEM_READ_ONLY);
void require_image_size(const ClContext& cl, Size size);

// The same, but for a format of bit fields. OpenCL 1.2 has no image format for those, so an integer
// view of the texture is shared, which needs no copy.
struct SharedTexture {
  SharedTexture(const ClContext& cl, const Texture& texture,
                cl_mem_flags access = CL_MEM_READ_ONLY);

  GlObject view;  // none if the texture itself is shared
  cl::ImageGL image;
};

// The CL format with the same stored bits. rgb8, which has none, gets four channels.
cl::ImageFormat stored_image_format(const Format& format);

// What a driver may do to a texture's format when it shares it.
struct Arrival {
  bool padded = false;   // rgb8 has a fourth byte
  bool swapped = false;  // red and blue are not where the format has them
  bool decoded = false;  // read_imagef turns sRGB into linear values
  bool depth = false;    // it is a depth image
  // In pixels, of a buffer whose rows are not tight. A user's kernel cannot take such a buffer.
  std::size_t pitch = 0;
  cl_mem_object_type type = CL_MEM_OBJECT_IMAGE2D;
  int layer = 0;        // the frame's, in an image that has several
  bool larger = false;  // the frame is its top left, as in a cube's face
};
Arrival arrival_of(const cl::Image& image, const Format& format, int layer = 0);
Arrival arrival_of(const cl::Image& image, const Surface& surface);

// The type of a kernel's parameter for such an image.
std::string image_type(const Arrival& arrival);

// The same object, for the calls that want its kind.
inline cl::Image2D as_image(const cl::Memory& object) { return cl::Image2D(object(), true); }
inline cl::Buffer as_buffer(const cl::Memory& object) { return cl::Buffer(object(), true); }

}  // namespace glclbench
