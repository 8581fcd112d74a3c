#include "bench/measuring/worker/probes.hpp"

#include <fmt/format.h>

#include "bench/measuring/scene/damage.hpp"
#include "bench/measuring/scene/values.hpp"
#include "bench/measuring/worker/frame_loop.hpp"
#include "gpu/cl_devices.hpp"
#include "gpu/cl_images.hpp"
#include "gpu/errors.hpp"

namespace glclbench {
namespace {

// The format's own channels in RGBA order, from an image that may have more, or BGRA.
Pixels pixels_of(const Image& image, int channels, bool swapped) {
  const Format& format = image.format;
  std::vector<float> stored(image.size.pixels() * format.channels);
  decode<float>(image.bytes.data(), format.channel_bytes, format.floats, stored);
  Pixels pixels{image.size, channels};
  for (std::size_t first = 0; first < stored.size(); first += format.channels) {
    if (swapped) std::swap(stored[first], stored[first + 2]);
    pixels.values.insert(pixels.values.end(), &stored[first], &stored[first] + channels);
  }
  return pixels;
}

}  // namespace

void check_plain_cl(const ClDevice& device, const std::function<void()>& deliver) {
  constexpr std::size_t kCount = 1024;
  constexpr std::size_t kBytes = kCount * sizeof(float);
  std::vector<float> a(kCount);
  std::vector<float> b(kCount);
  std::vector<float> sums(kCount, -1);
  for (std::size_t i = 0; i < kCount; ++i) {
    a[i] = static_cast<float>(i);
    b[i] = 0.5F + 2 * a[i];
  }
  load_cl_drivers({&device.library, 1});
  ClContext cl(device);
  cl::Kernel add(
      cl.program(
          "kernel void add(global const float* a, global const float* b, global float* sum) {"
          "  const size_t i = get_global_id(0); sum[i] = a[i] + b[i]; }"),
      "add");
  std::vector<cl::Buffer> buffers;
  for (std::vector<float>* values : {&a, &b, &sums}) {
    buffers.push_back(cl.buffer(CL_MEM_COPY_HOST_PTR, kBytes, values->data()));
    add.setArg(buffers.size() - 1, buffers.back());
  }
  cl.queue().enqueueNDRangeKernel(add, cl::NullRange, kCount);
  cl.queue().enqueueReadBuffer(buffers.back(), CL_TRUE, 0, kBytes, sums.data());
  for (std::size_t i = 0; i < kCount; ++i) {
    if (sums[i] != a[i] + b[i]) throw Mismatch(fmt::format("{} + {} gave {}", a[i], b[i], sums[i]));
  }
  deliver();
}

std::string gl_context_info(WorkerState& worker) {
  const cl::Device device = find_cl_device(worker.drivers().cl.front());
  const auto query =
      cl_extension_function<clGetGLContextInfoKHR_fn>(device, "clGetGLContextInfoKHR");
  if (query == nullptr) return "the entry point is null";
  worker.heartbeat().enter("clGetGLContextInfoKHR");
  cl_device_id current = nullptr;
  const cl_int code =
      query(sharing_properties(device, worker.gl()).data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
            sizeof(cl_device_id), &current, nullptr);
  if (code != CL_SUCCESS) return cl_failure("it", code);
  if (current == nullptr) return "no device of this platform runs the GL context";
  return current == device() ? "this device runs the GL context"
                             : "another device runs the GL context";
}

void probe_sharing(WorkerState& worker, const Format& format,
                   const std::function<void(const std::vector<std::string>&)>& deliver) {
  constexpr Size kSize{64, 48};
  worker.heartbeat().enter("clCreateContext");
  ClContext& cl = worker.cl(Route::kSharing);
  require_image_size(cl, kSize);
  const Texture texture(format, kSize);
  worker.heartbeat().enter("clCreateFromGLTexture");
  const cl::ImageGL image = share_texture(cl, texture);
  const std::vector<cl::Memory> objects = {image};
  const Arrival arrival = arrival_of(image, format);
  std::vector<Pixels> earlier;
  for (std::uint32_t seed = 0; seed < 2; ++seed) {
    const Image sent = Scene(format, kSize, seed).reference();
    const GlFormat gl = gl_format(format);
    glTextureSubImage2D(texture.id(), 0, 0, 0, kSize.width, kSize.height, gl.layout, gl.type,
                        sent.bytes.data());
    glFinish();
    check_gl("glTextureSubImage2D");
    Image arrived(arrival.padded ? format_named("rgba8") : format, kSize);
    worker.heartbeat().enter("clEnqueueAcquireGLObjects");
    cl.queue().enqueueAcquireGLObjects(&objects);
    worker.heartbeat().enter("clEnqueueReadImage");
    cl.queue().enqueueReadImage(image, CL_TRUE, {0, 0, 0}, {kSize.width, kSize.height, 1}, 0, 0,
                                arrived.bytes.data());
    worker.heartbeat().enter("clEnqueueReleaseGLObjects");
    cl.queue().enqueueReleaseGLObjects(&objects);
    cl.queue().finish();
    const Pixels expected = pixels_of(sent, format.channels, false);
    if (const auto damage =
            find_damage(expected, pixels_of(arrived, format.channels, arrival.swapped), earlier)) {
      throw Mismatch(fmt::format("{}; likely {}", damage->first_bad_pixel, damage->kind));
    }
    earlier.push_back(expected);
  }
  std::vector<std::string> properties;
  for (const ContextProperty& property : worker.gl().sharing_properties())
    properties.push_back(property.text);
  properties.insert(properties.end(), {"CL_CONTEXT_PLATFORM, platform", "0"});
  deliver(properties);
}

}  // namespace glclbench
