#include "gpu/gl_context.hpp"

#include <array>

#include "gpu/errors.hpp"
#include "gpu/gl_objects.hpp"

namespace glclbench {
namespace {

std::string gl_text(GLenum name) {
  const GLubyte* text = glGetString(name);
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

// GL has no vendor number. Mesa's drivers for NVIDIA's cards give other names, and are kOther.
Vendor vendor_named(const std::string& name) {
  if (name.starts_with("NVIDIA")) return Vendor::kNvidia;
  if (name.starts_with("AMD") || name.starts_with("ATI")) return Vendor::kAmd;
  return name.starts_with("Intel") ? Vendor::kIntel : Vendor::kOther;
}

GlDevice describe_current_device() {
  GlDevice device{gl_text(GL_RENDERER), gl_text(GL_VENDOR), gl_text(GL_VERSION)};
  for (const char* renderer : {"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"}) {
    device.software |= device.name.find(renderer) != std::string::npos;
  }
  if (!device.software) device.maker = vendor_named(device.vendor);
  if (GLAD_GL_EXT_memory_object != 0) {
    std::array<std::uint8_t, GL_UUID_SIZE_EXT> uuid{};
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, uuid.data());
    if (glGetError() == GL_NO_ERROR) device.uuid = uuid_text(uuid);
  }
  return device;
}

}  // namespace

std::unique_ptr<GlContext> GlContext::create(const GlAccess& access) {
  auto context =
      access.context == "egl" ? create_egl_context(access.egl_index) : create_glfw_context();
  if (GLAD_GL_VERSION_4_5 == 0)
    throw Unsupported("the GL driver does not offer OpenGL 4.5", Cause::kOldGl);
  context->device_ = describe_current_device();
  // Rows are tight everywhere. The default of 4 would pad those of rgb8 and r8.
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glDisable(GL_DITHER);
  return context;
}

}  // namespace glclbench
