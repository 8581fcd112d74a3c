#include "gpu/gl_context.hpp"

#include <array>
#include <bit>

#include "gpu/errors.hpp"
#include "gpu/gl_objects.hpp"
#include "platform/installed_drivers.hpp"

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
  for (const char* renderer : {"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer",
                               "GDI Generic", "Microsoft Basic Render Driver"}) {
    device.software |= device.name.find(renderer) != std::string::npos;
  }
  if (!device.software) device.maker = vendor_named(device.vendor);
  if (GLAD_GL_EXT_memory_object != 0) {
    std::array<std::uint8_t, GL_UUID_SIZE_EXT> uuid{};
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, uuid.data());
    if (glGetError() == GL_NO_ERROR) device.uuid = uuid_text(uuid);
  }
  if (GLAD_GL_EXT_memory_object != 0 && GLAD_GL_EXT_memory_object_win32 != 0) {
    std::array<std::uint8_t, GL_LUID_SIZE_EXT> luid{};
    glGetUnsignedBytevEXT(GL_DEVICE_LUID_EXT, luid.data());
    if (glGetError() == GL_NO_ERROR) device.luid = std::bit_cast<std::uint64_t>(luid);
  }
  constexpr GLenum kDedicatedKb = 0x9047;  // of GL_NVX_gpu_memory_info, which Mesa has too
  GLint kilobytes = 0;
  glGetIntegerv(kDedicatedKb, &kilobytes);
  if (glGetError() == GL_NO_ERROR) device.dedicated_mb = kilobytes / 1024;
  device.api = is_gles() ? "gles" : "gl";
  device.too_old = (is_gles() ? GLAD_GL_ES_VERSION_3_1 : GLAD_GL_VERSION_4_5) == 0;
  device.emulated = over_stand_in_kernel();
  return device;
}

}  // namespace

std::vector<GlVersion> versions_for(const std::string& api) {
  std::vector<GlVersion> versions = {{false, 4, 5}, {true, 3, 1}, {false}, {true, 2, 0}};
  if (api.empty()) return versions;
  std::erase_if(versions, [&](const GlVersion& version) { return version.es != (api == "gles"); });
  return versions;
}

void load_gl_functions(const GlVersion& version, void (*(*look_up)(const char*))()) {
  GLAD_GL_ES_VERSION_2_0 = 0;
  if ((version.es ? gladLoadGLES2 : gladLoadGL)(look_up) == 0) {
    throw Unsupported("the GL driver's functions could not be loaded");
  }
}

std::unique_ptr<GlContext> GlContext::of_any_version(const GlAccess& access) {
  auto context = access.context == "egl" ? create_egl_context(access.egl_index, access.api)
                                         : create_glfw_context(access.api);
  GlDevice& device = context->device_ = describe_current_device();
  // Mesa answers for a card that it has no driver for with its software renderer.
  if (!device.software) {
    device.pci_address = access.pci_address.empty() ? context->pci_address() : access.pci_address;
  }
  return context;
}

std::unique_ptr<GlContext> GlContext::create(const GlAccess& access) {
  auto context = of_any_version(access);
  if (context->device_.too_old) {
    throw Unsupported(std::string(is_gles() ? "OpenGL ES 3.1" : "OpenGL 4.5") +
                          " is needed, and the driver has " + context->device_.driver,
                      Cause::kOldGl);
  }
  // Only for AMD: it exposes Mesa's LLVM too, to which another OpenCL driver might bind.
  if (context->device_.maker == Vendor::kAmd) expose_mesa_interop();
  use_tight_rows();
  glDisable(GL_DITHER);
  if (is_gles() && GLAD_GL_EXT_sRGB_write_control != 0) glDisable(GL_FRAMEBUFFER_SRGB);
  return context;
}

}  // namespace glclbench
