#include "gpu/cl_images.hpp"

#include <fmt/format.h>

#include "gpu/cl_devices.hpp"
#include "gpu/errors.hpp"

namespace glclbench {

cl::ImageGL share_texture(const ClContext& cl, const Texture& texture) try {
  glFinish();
  return {cl.context(), CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, texture.id()};
} catch (const cl::Error& error) {
  refuse("clCreateFromGLTexture", error.err());
}

cl::BufferGL share_buffer(const ClContext& cl, const GlObject& buffer) try {
  glFinish();
  return {cl.context(), CL_MEM_READ_ONLY, buffer.id()};
} catch (const cl::Error& error) {
  refuse("clCreateFromGLBuffer", error.err());
}

void require_image_size(const ClContext& cl, Size size) {
  if (cl.device().getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_FALSE) {
    throw Unsupported("the CL device has no images; use a route that gives it a buffer");
  }
  const std::size_t width = cl.device().getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>();
  const std::size_t height = cl.device().getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>();
  if (std::cmp_greater(size.width, width) || std::cmp_greater(size.height, height)) {
    throw Unsupported(
        fmt::format("{}x{} is over the CL device's largest image, {}x{}; use a smaller size",
                    size.width, size.height, width, height),
        Cause::kTooLarge);
  }
}

cl::ImageFormat stored_image_format(const Format& format) {
  if (format.channel_bytes == 4) return {CL_RGBA, CL_FLOAT};
  if (format.floats) return {CL_RGBA, CL_HALF_FLOAT};
  if (format.channel_bytes == 2) return {CL_RGBA, CL_UNORM_INT16};
  if (format.channels == 1) return {CL_R, CL_UNORM_INT8};
  return {CL_RGBA, CL_UNORM_INT8};
}

Arrival arrival_of(const cl::Image& image, const Format& format) {
  // The sRGB orders belong to OpenCL 2.0, whose names the 1.2 headers hide.
  constexpr cl_channel_order kSrgba = 0x10C1;
  constexpr cl_channel_order kSbgra = 0x10C2;
  const cl_image_format got = image.getImageInfo<CL_IMAGE_FORMAT>();
  const cl_channel_order order = got.image_channel_order;
  const Arrival arrival{.padded = format.channels == 3,
                        .swapped = order == CL_BGRA || order == kSbgra,
                        .decoded = order == kSrgba || order == kSbgra};
  const cl::ImageFormat wanted = stored_image_format(format);
  const bool four_bytes = wanted.image_channel_order == CL_RGBA && format.channel_bytes == 1;
  const bool known_order =
      order == wanted.image_channel_order || (four_bytes && (arrival.swapped || arrival.decoded));
  if (!known_order || got.image_channel_data_type != wanted.image_channel_data_type) {
    throw Unsupported(fmt::format(
        "{} arrives with channel order {:#x} and type {:#x}, which do not hold its stored values; "
        "use shared-buffer",
        format.name, order, got.image_channel_data_type));
  }
  return arrival;
}

}  // namespace glclbench
