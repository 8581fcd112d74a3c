#include "bench/measuring/worker/probes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/measuring/scene/damage.hpp"
#include "bench/measuring/worker/frame_loop.hpp"
#include "gpu/cl_devices.hpp"
#include "gpu/cl_images.hpp"
#include "gpu/errors.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {
namespace {

std::string gl_context_info(WorkerState& worker) {
  const ClDevice& info = worker.drivers().cl.front();
  if (known_to_differ(worker.gl().device(), info)) {
    return "not called, since the devices are different hardware";
  }
  if (info.maker == Vendor::kIntel && !info.sharing_listed) {
    return "not called, since an Intel runtime without sharing crashes in it";
  }
  const cl::Device device = find_cl_device(info);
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

// Makes the context and its queue, at which a driver may compile. Returns its properties.
std::vector<std::string> sharing_context(WorkerState& worker) {
  worker.heartbeat().enter("clCreateContext");
  worker.cl(Route::kSharing).queue();
  std::vector<std::string> properties;
  for (const ContextProperty& property : worker.gl().sharing_properties())
    properties.push_back(property.text);
  properties.insert(properties.end(), {"CL_CONTEXT_PLATFORM, platform", "0"});
  return properties;
}

// The first `channels` of each pixel, from an image that may have more, or red and blue swapped.
Pixels probed_pixels(const Image& image, int channels, bool swapped = false) {
  const Format& format = image.format;
  std::vector<float> stored(image.size.pixels() * format.channels);
  decode_pixels<float>(format, image.bytes.data(), stored);
  Pixels pixels{image.size, channels};
  for (std::size_t first = 0; first < stored.size(); first += format.channels) {
    if (swapped) std::swap(stored[first], stored[first + 2]);
    pixels.values.insert(pixels.values.end(), &stored[first], &stored[first] + channels);
  }
  return pixels;
}

void while_acquired(WorkerState& worker, const cl::Memory& object, const char* stage,
                    const std::function<void(const cl::CommandQueue&)>& use) {
  glFinish();
  check_gl("filling the shared object");
  const cl::CommandQueue& queue = worker.cl(Route::kSharing).queue();
  const std::vector<cl::Memory> objects = {object};
  worker.heartbeat().enter("clEnqueueAcquireGLObjects");
  queue.enqueueAcquireGLObjects(&objects);
  worker.heartbeat().enter(stage);
  use(queue);
  worker.heartbeat().enter("clEnqueueReleaseGLObjects");
  queue.enqueueReleaseGLObjects(&objects);
  queue.finish();
}

struct Trip {
  Pixels sent, arrived;
};

// What went wrong in two trips, the second of which shows stale pixels; empty if nothing did.
std::string damage_in_trips(const Surface& surface, const std::function<Trip(int seed)>& travel) {
  std::vector<Pixels> earlier;
  for (int seed = 0; seed < 2; ++seed) {
    const Trip trip = travel(seed);
    if (const auto damage = find_damage(trip.sent, trip.arrived, earlier, surface.decoys())) {
      return fmt::format("{}; likely {}", damage->first_bad_pixel, damage->kind);
    }
    earlier.push_back(trip.sent);
  }
  return "";
}

void probe_texture(WorkerState& worker, const Surface& surface, bool writing,
                   const DeliverProbe& deliver) {
  const Format& format = surface.format;
  const Size size = surface.size;
  surface.require_possible();
  ClContext& cl = worker.cl(Route::kSharing);
  require_image_size(cl, size);
  const Texture texture(surface);
  worker.heartbeat().enter("clCreateFromGLTexture");
  const SharedTexture shared(cl, texture, writing ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY);
  const Arrival arrival = arrival_of(shared.image, surface);
  if (surface.kind == TextureKind::kMsaa || (format.depth && format.packed())) {
    return deliver(
        {.remark = "Accepted. OpenCL cannot copy such an image, so its pixels were not checked."});
  }
  const Format cl_format = arrival.padded ? format_named("rgba8") : format;
  const Rows rows{0, size.height};
  const cl::array<std::size_t, 3> origin{0, 0, static_cast<std::size_t>(arrival.layer)};
  const cl::array<std::size_t, 3> region{static_cast<std::size_t>(size.width),
                                         static_cast<std::size_t>(size.height), 1};
  const auto to_cl = [&](int seed) {
    const Image sent = Scene(format, size, seed).reference();
    Image arrived(cl_format, size);
    texture.write(rows, sent.bytes.data());
    while_acquired(worker, shared.image, "clEnqueueReadImage", [&](const cl::CommandQueue& queue) {
      queue.enqueueReadImage(shared.image, CL_TRUE, origin, region, 0, 0, arrived.bytes.data());
    });
    return Trip{probed_pixels(sent, format.channels),
                probed_pixels(arrived, format.channels, arrival.swapped)};
  };
  const auto to_gl = [&](int seed) {
    const Image sent = Scene(cl_format, size, seed).reference();
    Image arrived(format, size);
    while_acquired(worker, shared.image, "clEnqueueWriteImage", [&](const cl::CommandQueue& queue) {
      queue.enqueueWriteImage(shared.image, CL_TRUE, origin, region, 0, 0, sent.bytes.data());
    });
    texture.read(rows, arrived.bytes.data());
    return Trip{probed_pixels(sent, format.channels, arrival.swapped),
                probed_pixels(arrived, format.channels)};
  };
  deliver({.damage = writing ? damage_in_trips(surface, to_gl) : damage_in_trips(surface, to_cl)});
}

void probe_buffer(WorkerState& worker, const Surface& surface, const DeliverProbe& deliver) {
  Image arrived(surface.format, surface.size);
  const std::size_t bytes = arrived.bytes.size();
  const GlObject buffer = gl_buffer(bytes, GL_DYNAMIC_STORAGE_BIT);
  worker.heartbeat().enter("clCreateFromGLBuffer");
  const cl::BufferGL shared = share_buffer(worker.cl(Route::kSharing), buffer);
  const auto to_cl = [&](int seed) {
    const Image sent = Scene(surface.format, surface.size, seed).reference();
    write_buffer(buffer, sent.bytes);
    while_acquired(worker, shared, "clEnqueueReadBuffer", [&](const cl::CommandQueue& queue) {
      queue.enqueueReadBuffer(shared, CL_TRUE, 0, bytes, arrived.bytes.data());
    });
    const int channels = surface.format.channels;
    return Trip{probed_pixels(sent, channels), probed_pixels(arrived, channels)};
  };
  deliver({.damage = damage_in_trips(surface, to_cl)});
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

void run_probe(WorkerState& worker, Probe probe, const Task& task, const DeliverProbe& deliver) {
  const Surface surface{format_named(task.format), task.size(), texture_kind_named(task.texture)};
  switch (probe) {
    case Probe::kContextInfo:
      return deliver({.remark = gl_context_info(worker)});
    case Probe::kContext:
      return deliver({.properties = sharing_context(worker)});
    case Probe::kRead:
    case Probe::kWrite:
      return probe_texture(worker, surface, probe == Probe::kWrite, deliver);
    case Probe::kBuffer:
      return probe_buffer(worker, surface, deliver);
  }
}

}  // namespace glclbench
