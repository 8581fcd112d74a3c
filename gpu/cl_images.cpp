#include "gpu/cl_images.hpp"

#include <fmt/format.h>

#include <array>

#include "gpu/cl_devices.hpp"
#include "gpu/errors.hpp"

namespace glclbench {
namespace {

// `name` is the texture's own, or that of a view of all of it.
cl::ImageGL share_object(const ClContext& cl, const Texture& texture, GLuint name,
                         cl_mem_flags access) {
  const TextureKindInfo& kind = texture.surface().info();
  const bool renderbuffer = texture.target() == GL_RENDERBUFFER;
  const GLenum target = texture.target() == GL_TEXTURE_CUBE_MAP
                            ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + kind.layer
                            : texture.target();
  if (texture.surface().format.depth && cl.info().maker == Vendor::kIntel) {
    throw Unsupported(
        "sharing a depth texture was not tried: on Intel's GPUs it crashes the driver");
  }
  glFinish();
  cl_int code = CL_SUCCESS;
  cl_mem image =
      renderbuffer ? clCreateFromGLRenderbuffer(cl.context()(), access, name, &code)
                   : clCreateFromGLTexture(cl.context()(), access, target, kind.level, name, &code);
  if (code != CL_SUCCESS || image == nullptr) {
    refuse(renderbuffer ? "clCreateFromGLRenderbuffer" : "clCreateFromGLTexture", code);
  }
  return cl::ImageGL(image);
}

}  // namespace

cl::ImageGL share_texture(const ClContext& cl, const Texture& texture, cl_mem_flags access) {
  return share_object(cl, texture, texture.id(), access);
}

SharedTexture::SharedTexture(const ClContext& cl, const Texture& texture, cl_mem_flags access) {
  const Format& format = texture.surface().format;
  const GlFormat gl = gl_format(format);
  if (format.packed() && texture.storable() && gl.internal != gl.raw) view = texture.integer_view();
  image = share_object(cl, texture, view.id() != 0 ? view.id() : texture.id(), access);
}

cl::BufferGL share_buffer(const ClContext& cl, const GlObject& buffer, cl_mem_flags access) try {
  glFinish();
  return {cl.context(), access, buffer.id()};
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
#define CL_COLUMNS(name, members, internal, layout, gl_type, order, type, ...) \
  cl_image_format{order, type},
  constexpr std::array kColumns = {GLCLBENCH_ALL_FORMATS(CL_COLUMNS)};
#undef CL_COLUMNS
  const cl_image_format row = kColumns.at(format_index(format.name));
  return {row.image_channel_order, row.image_channel_data_type};
}

Arrival arrival_of(const cl::Image& image, const Format& format, int layer) {
  // The sRGB orders belong to OpenCL 2.0, whose names the 1.2 headers hide.
  constexpr cl_channel_order kSrgba = 0x10C1;
  constexpr cl_channel_order kSbgra = 0x10C2;
  const cl_image_format got = image.getImageInfo<CL_IMAGE_FORMAT>();
  const cl_channel_order order = got.image_channel_order;
  const bool bgra = order == CL_BGRA || order == kSbgra;
  const cl_mem_object_type type = image.getInfo<CL_MEM_TYPE>();
  const Arrival arrival{.padded = format.channels == 3,
                        .swapped = bgra != format.bgra,
                        .decoded = order == kSrgba || order == kSbgra,
                        .depth = order == CL_DEPTH || order == CL_DEPTH_STENCIL,
                        .type = type,
                        .layer = type == CL_MEM_OBJECT_IMAGE2D ? 0 : layer};
  const auto holds = [&](const cl::ImageFormat& wanted) {
    const bool four_bytes = wanted.image_channel_order == CL_RGBA && format.channel_bytes == 1;
    return (order == wanted.image_channel_order || (four_bytes && (bgra || arrival.decoded))) &&
           got.image_channel_data_type == wanted.image_channel_data_type;
  };
  // A driver may give depth32f as one float channel. Nothing says how it would lay out other bits.
  if (!holds(stored_image_format(format)) &&
      !(format.floats && holds(stored_image_format(plain_format(format))))) {
    throw Unsupported(fmt::format(
        "{} arrives with channel order {:#x} and type {:#x}, which do not hold its stored values",
        format.name, order, got.image_channel_data_type));
  }
  return arrival;
}

Arrival arrival_of(const cl::Image& image, const Surface& surface) {
  Arrival arrival = arrival_of(image, surface.format, surface.info().layer);
  arrival.larger = surface.level_size(surface.info().level) != surface.size;
  return arrival;
}

std::string image_type(const Arrival& arrival) {
  if (arrival.type == CL_MEM_OBJECT_IMAGE3D) return "image3d_t";
  return fmt::format("image2d{}{}_t", arrival.type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? "_array" : "",
                     arrival.depth ? "_depth" : "");
}

}  // namespace glclbench
