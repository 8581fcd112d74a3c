// external-memory: a 60 Hz application whose GL textures are OpenCL's images too, through Vulkan.
// Route is what moves the pixels. run_application() has the ring, back-pressure, delivery and
// shutdown. Each frame is diffed against a reference, and the diff can go back into a texture.
//     c++ -std=c++17 external-memory.cpp -lglfw -lGL -lOpenCL -lvulkan -pthread
//     On Windows, link with: -lglew32 -lglfw3 -lgdi32 -lopengl32 -lOpenCL -lvulkan-1
// Arguments: [WIDTHxHEIGHT]. Exit: 0 right pixels, 1 wrong, 2 a call failed, 77 no such route here.
// You may copy this file into any program, under the MIT licence.
#define CL_TARGET_OPENCL_VERSION 300
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#ifdef _WIN32
#define NOMINMAX
#define VK_USE_PLATFORM_WIN32_KHR
#include <GL/glew.h>  // Windows itself links only OpenGL 1.1
#endif
#include <CL/cl_ext.h>
#include <GLFW/glfw3.h>
#include <vulkan/vulkan.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <memory>
#include <mutex>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

using Clock = std::chrono::steady_clock;
constexpr std::chrono::nanoseconds kPeriod{1'000'000'000 / 60};
constexpr double kRenderingUs = 4000;
constexpr int kDepth = 3;  // frames that may be under way, each in a slot of its own
constexpr int kFrames = 130, kWarmUp = 10;
constexpr int kCycle = 5;  // frames 0 to 4 are drawn in turn, and frame 5 is the diff's reference

// Stands in for an application's shaders. `job` is a Job.
enum Job { kWork, kDraw, kShow };
constexpr const char* kShader = R"(#version 450
  layout(local_size_x = 16, local_size_y = 16) in;
  layout(location = 0) uniform int job;
  layout(location = 1) uniform uint frame;
  layout(binding = 0, rgba8) uniform image2D picture;
  layout(binding = 0) buffer Faults { uint wrong_pixels; };
  vec4 drawn(ivec2 at, uint n) {
    return unpackUnorm4x8(uint(at.y * imageSize(picture).x + at.x + 1) * (n + 1) * 2654435761u);
  }
  void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (job == 0) {
      uint h = at.x + at.y;
      for (uint i = 0; i < frame; ++i) h = (h ^ h >> 15) * 2654435761u + i;
      if (h == 0) atomicOr(wrong_pixels, 0);
    } else if (job == 1) {
      imageStore(picture, at, drawn(at, frame));
    } else if (all(lessThan(at, imageSize(picture)))) {
      vec4 right = abs(drawn(at, frame) - drawn(at, 5));
      if (packUnorm4x8(imageLoad(picture, at)) != packUnorm4x8(right)) atomicAdd(wrong_pixels, 1);
    }
  })";
// A work-group sums one row, and the host adds the rows: one global counter would be a bottleneck.
constexpr const char* kDiff = R"(
  constant sampler_t kTexel = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
  kernel void diff(read_only image2d_t frame, global const uchar4* reference,
                   write_only image2d_t out, global uint* row_sums, int width) {
    local uint row_sum;
    uint sum = 0, y = get_group_id(0);
    if (get_local_id(0) == 0) row_sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int x = get_local_id(0); x < width; x += get_local_size(0)) {
      uchar4 pixel = convert_uchar4_sat_rte(255 * read_imagef(frame, kTexel, (int2)(x, y)));
      uchar4 d = abs_diff(pixel, reference[y * width + x]);
      write_imagef(out, (int2)(x, y), convert_float4(d) / 255);
      sum += d.x + d.y + d.z + d.w;
    }
    atomic_add(&row_sum, sum);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) row_sums[y] = row_sum;
  })";

void require(bool met, const std::string& otherwise, int code = 0, int status = 77) {
  if (met) return;
  std::fprintf(stderr, code != 0 ? "%s (error %d)\n" : "%s\n", otherwise.c_str(), code);
  std::exit(status);
}
struct Checked {  // takes a call's error code, and ends the program unless that is 0
  int line, code;
  operator cl_int*() { return &code; }
  ~Checked() { require(code == 0, "a call failed in line " + std::to_string(line), code, 2); }
};
#define CHECK(call) (Checked{__LINE__, static_cast<int>(call)})
#define CHECKED CHECK(0)  // for the calls that give their code through a pointer

GLsync place_fence() {
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  glFlush();  // another context would wait for ever for a fence that is not flushed
  return fence;
}

void await_fence(GLsync fence) {
  CHECK(glClientWaitSync(fence, 0, GL_TIMEOUT_IGNORED) == GL_WAIT_FAILED);
  glDeleteSync(fence);
}

// Memory can be imported only by the GPU that it lies on, which has one UUID in all three APIs.
cl_device_id find_cl_device(const GLubyte* gl_uuid) {
  cl_platform_id platforms[17] = {};
  require(clGetPlatformIDs(16, platforms, nullptr) == CL_SUCCESS, "there is no OpenCL driver");
  for (cl_platform_id* platform = platforms; *platform; ++platform) {
    cl_device_id devices[17] = {};
    if (clGetDeviceIDs(*platform, CL_DEVICE_TYPE_ALL, 16, devices, nullptr) != CL_SUCCESS) continue;
    for (cl_device_id* device = devices; *device; ++device) {
      cl_uchar uuid[CL_UUID_SIZE_KHR];
      const cl_int code = clGetDeviceInfo(*device, CL_DEVICE_UUID_KHR, sizeof uuid, uuid, nullptr);
      if (code == CL_SUCCESS && std::equal(uuid, uuid + sizeof uuid, gl_uuid)) return *device;
    }
  }
  return nullptr;
}

VkPhysicalDevice find_vulkan_device(VkInstance instance, const GLubyte* gl_uuid) {
  uint32_t count = 0;
  CHECK(vkEnumeratePhysicalDevices(instance, &count, nullptr));
  std::vector<VkPhysicalDevice> devices(count);
  CHECK(vkEnumeratePhysicalDevices(instance, &count, devices.data()));
  for (VkPhysicalDevice device : devices) {
    VkPhysicalDeviceIDProperties id{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &id};
    vkGetPhysicalDeviceProperties2(device, &properties);
    if (std::equal(gl_uuid, gl_uuid + VK_UUID_SIZE, id.deviceUUID)) return device;
  }
  return VK_NULL_HANDLE;
}

uint32_t device_local_type(VkPhysicalDevice physical, uint32_t allowed) {
  VkPhysicalDeviceMemoryProperties memory{};
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    const VkMemoryPropertyFlags flags = memory.memoryTypes[type].propertyFlags;
    if ((allowed >> type & 1) && (flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)) return type;
  }
  return 0;  // not reached: Vulkan allows a device-local type for every resource
}

#ifdef _WIN32
constexpr auto kOpaque = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_WIN32_BIT;
constexpr const char* kExtension = VK_KHR_EXTERNAL_MEMORY_WIN32_EXTENSION_NAME;
const std::string kGlExtension = "GL_EXT_memory_object_win32";

// Vulkan exports an allocation only once. No import takes the handle over, so close it yourself.
std::shared_ptr<void> export_memory(VkDevice vulkan, VkDeviceMemory memory) {
  const auto get = vkGetDeviceProcAddr(vulkan, "vkGetMemoryWin32HandleKHR");
  const VkMemoryGetWin32HandleInfoKHR request{VK_STRUCTURE_TYPE_MEMORY_GET_WIN32_HANDLE_INFO_KHR,
                                              nullptr, memory, kOpaque};
  HANDLE handle = nullptr;
  CHECK(reinterpret_cast<PFN_vkGetMemoryWin32HandleKHR>(get)(vulkan, &request, &handle));
  return {handle, CloseHandle};
}
#else
const std::string kGlExtension = "GL_EXT_memory_object_fd";
constexpr auto kOpaque = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
constexpr const char* kExtension = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;

// An import that succeeds takes over its descriptor: export one for each, and do not close it.
int export_memory(VkDevice vulkan, VkDeviceMemory memory, VkExternalMemoryHandleTypeFlagBits type) {
  const auto get_fd =
      reinterpret_cast<PFN_vkGetMemoryFdKHR>(vkGetDeviceProcAddr(vulkan, "vkGetMemoryFdKHR"));
  const VkMemoryGetFdInfoKHR request{VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr, memory,
                                     type};
  int fd = -1;
  CHECK(get_fd(vulkan, &request, &fd));
  return fd;
}
#endif

int drawn_byte(size_t i, cl_uint frame) {  // what kDraw stores
  return (cl_uint(i / 4 + 1) * (frame + 1) * 2654435761U) >> (i % 4 * 8) & 255;
}

// Vulkan only allocates: neither GL nor OpenCL can export memory. It is given no commands.
struct Vulkan {
  void open(const GLubyte* uuid) {
    VkApplicationInfo application{VK_STRUCTURE_TYPE_APPLICATION_INFO};
    application.apiVersion = VK_API_VERSION_1_1;
    VkInstanceCreateInfo instance_info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    instance_info.pApplicationInfo = &application;
    VkResult result = vkCreateInstance(&instance_info, nullptr, &instance);
    require(result == VK_SUCCESS, "there is no Vulkan 1.1 driver", result);
    physical = find_vulkan_device(instance, uuid);
    require(physical, "no Vulkan device has the GL device's UUID");
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue_info{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
    VkDeviceCreateInfo device_info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1,
                                   &queue_info};
    device_info.enabledExtensionCount = 1;
    device_info.ppEnabledExtensionNames = &kExtension;
    result = vkCreateDevice(physical, &device_info, nullptr, &device);
    require(result == VK_SUCCESS, "Vulkan cannot export memory", result);
  }

  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
};

constexpr cl_image_format kFormat{CL_RGBA, CL_UNORM_INT8};

// One allocation, as a GL texture and as a CL image.
class SharedImage {
 public:
  SharedImage(const Vulkan& vulkan, cl_context context, const cl_image_desc& shape,
              cl_mem_flags access)
      : vulkan_(vulkan.device) {
    // The importers are told only a format and a size, and assume the rest: optimal tiling, and
    // every usage that a GL texture has. Anything else may give scrambled pixels, without an error.
    const VkExternalMemoryImageCreateInfo external{
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO, nullptr, kOpaque};
    VkImageCreateInfo image_info{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, &external};
    image_info.flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
    image_info.imageType = VK_IMAGE_TYPE_2D;
    image_info.format = VK_FORMAT_R8G8B8A8_UNORM;
    image_info.extent = {uint32_t(shape.image_width), uint32_t(shape.image_height), 1};
    image_info.mipLevels = image_info.arrayLayers = 1;
    image_info.samples = VK_SAMPLE_COUNT_1_BIT;
    image_info.tiling = VK_IMAGE_TILING_OPTIMAL;
    image_info.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                       VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                       VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    CHECK(vkCreateImage(vulkan_, &image_info, nullptr, &image_));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(vulkan_, image_, &needs);
    const VkMemoryDedicatedAllocateInfo dedicated{VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                                  nullptr, image_};
    const VkExportMemoryAllocateInfo exported{VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                              &dedicated, kOpaque};
    const VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &exported,
                                          needs.size,
                                          device_local_type(vulkan.physical, needs.memoryTypeBits)};
    CHECK(vkAllocateMemory(vulkan_, &allocation, nullptr, &memory_));
    CHECK(vkBindImageMemory(vulkan_, image_, memory_, 0));

    // GL must be told the allocation's size, not the pixels', and before that, that it is
    // dedicated.
    const GLint yes = GL_TRUE;
    glCreateMemoryObjectsEXT(1, &gl_memory_);
    glMemoryObjectParameterivEXT(gl_memory_, GL_DEDICATED_MEMORY_OBJECT_EXT, &yes);
#ifdef _WIN32
    handle_ = export_memory(vulkan_, memory_);
    glImportMemoryWin32HandleEXT(gl_memory_, needs.size, GL_HANDLE_TYPE_OPAQUE_WIN32_EXT,
                                 handle_.get());
#else
    glImportMemoryFdEXT(gl_memory_, needs.size, GL_HANDLE_TYPE_OPAQUE_FD_EXT,
                        export_memory(vulkan_, memory_, kOpaque));
#endif
    glCreateTextures(GL_TEXTURE_2D, 1, &in_gl);
    glTextureStorageMem2DEXT(in_gl, 1, GL_RGBA8, shape.image_width, shape.image_height, gl_memory_,
                             0);
    require(glGetError() == GL_NO_ERROR, "GL cannot import Vulkan's image");

#ifdef _WIN32
    const cl_mem_properties import[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR,
                                        uintptr_t(handle_.get()), 0};
#else
    const cl_mem_properties import[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR,
                                        cl_mem_properties(export_memory(vulkan_, memory_, kOpaque)),
                                        0};
#endif
    cl_int code = CL_SUCCESS;
    in_cl = clCreateImageWithProperties(context, import, access, &kFormat, &shape, nullptr, &code);
    require(code == CL_SUCCESS, "OpenCL cannot import Vulkan's image", code);
  }

  // The imports go before the memory.
  void release() {
    CHECK(clReleaseMemObject(in_cl));
    glDeleteTextures(1, &in_gl);
    glDeleteMemoryObjectsEXT(1, &gl_memory_);
    glFinish();
    vkDestroyImage(vulkan_, image_, nullptr);
    vkFreeMemory(vulkan_, memory_, nullptr);
  }

  GLuint in_gl = 0;
  cl_mem in_cl = nullptr;

 private:
  VkDevice vulkan_;
  VkImage image_ = VK_NULL_HANDLE;
  VkDeviceMemory memory_ = VK_NULL_HANDLE;
  GLuint gl_memory_ = 0;
  std::shared_ptr<void> handle_;  // on Windows
};

struct Slot {
  GLuint frame = 0, result = 0;  // textures
  cl_mem images[2] = {};         // the same two in OpenCL
  GLsync drawn = nullptr;
  cl_ulong sum = 0;  // the answer
};

class Route {
 public:
  Route(int width, int height) : height_(height), sum_bytes_(sizeof(cl_uint) * height) {
    require(glfwExtensionSupported(kGlExtension.c_str()), "GL lacks " + kGlExtension);
    GLubyte uuid[GL_UUID_SIZE_EXT] = {};
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, uuid);
    cl_device_id device = find_cl_device(uuid);
    require(device, "no OpenCL device has the GL device's UUID");
    cl_platform_id platform = nullptr;
    CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr));
    acquire_ = reinterpret_cast<HandOver>(clGetExtensionFunctionAddressForPlatform(
        platform, "clEnqueueAcquireExternalMemObjectsKHR"));
    release_ = reinterpret_cast<HandOver>(clGetExtensionFunctionAddressForPlatform(
        platform, "clEnqueueReleaseExternalMemObjectsKHR"));
    require(acquire_ && release_, "OpenCL lacks cl_khr_external_memory");
    vulkan_.open(uuid);

    // An ordinary CL context: it needs to know nothing of GL, so any kind of GL context will do.
    context_ = clCreateContext(nullptr, 1, &device, nullptr, nullptr, CHECKED);
    queue_ = clCreateCommandQueueWithProperties(context_, device, nullptr, CHECKED);
    const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, size_t(width), size_t(height)};
    for (Slot& slot : slots) {
      const SharedImage& frame = shared_.emplace_back(vulkan_, context_, shape, CL_MEM_READ_ONLY);
      const SharedImage& result = shared_.emplace_back(vulkan_, context_, shape, CL_MEM_WRITE_ONLY);
      slot = {frame.in_gl, result.in_gl, {frame.in_cl, result.in_cl}};
    }
    const char* source = kDiff;
    program_ = clCreateProgramWithSource(context_, 1, &source, nullptr, CHECKED);
    CHECK(clBuildProgram(program_, 1, &device, "", nullptr, nullptr));
    diff_ = clCreateKernel(program_, "diff", CHECKED);
    std::vector<cl_uchar> pixels(size_t{4} * width * height);
    for (size_t i = 0; i < pixels.size(); ++i) pixels[i] = drawn_byte(i, kCycle);
    reference_ =
        clCreateBuffer(context_, CL_MEM_COPY_HOST_PTR, pixels.size(), pixels.data(), CHECKED);
    out_ = clCreateImage(context_, CL_MEM_WRITE_ONLY, &kFormat, &shape, nullptr, CHECKED);
    rows_ = clCreateBuffer(context_, CL_MEM_WRITE_ONLY, sum_bytes_, nullptr, CHECKED);
    CHECK(clSetKernelArg(diff_, 1, sizeof(cl_mem), &reference_));
    CHECK(clSetKernelArg(diff_, 3, sizeof(cl_mem), &rows_));
    CHECK(clSetKernelArg(diff_, 4, sizeof width, &width));
    // The answer is read into pinned memory, which the GPU reaches without a staging copy.
    pinned_ = clCreateBuffer(context_, CL_MEM_ALLOC_HOST_PTR, sum_bytes_, nullptr, CHECKED);
    answer_ = static_cast<cl_uint*>(clEnqueueMapBuffer(queue_, pinned_, CL_TRUE, CL_MAP_WRITE, 0,
                                                       sum_bytes_, 0, nullptr, nullptr, CHECKED));
  }

  // On the second thread, once the frame is drawn: the acquire does not wait for GL. For the trip
  // back, the kernel writes straight into the result's texture.
  void process(Slot& slot, bool back) {
    const cl_uint count = back ? 2 : 1;
    const size_t group = 128, items = group * height_;
    CHECK(clSetKernelArg(diff_, 0, sizeof(cl_mem), &slot.images[0]));
    CHECK(clSetKernelArg(diff_, 2, sizeof(cl_mem), back ? &slot.images[1] : &out_));
    CHECK(acquire_(queue_, count, slot.images, 0, nullptr, nullptr));
    CHECK(clEnqueueNDRangeKernel(queue_, diff_, 1, nullptr, &items, &group, 0, nullptr, nullptr));
    CHECK(release_(queue_, count, slot.images, 0, nullptr, nullptr));
    // GL must not touch the memory until the release is complete, which this read shows.
    CHECK(clEnqueueReadBuffer(queue_, rows_, CL_TRUE, 0, sum_bytes_, answer_, 0, nullptr, nullptr));
    slot.sum = std::accumulate(answer_, answer_ + height_, cl_ulong{0});
  }

  void release() {
    CHECK(clEnqueueUnmapMemObject(queue_, pinned_, answer_, 0, nullptr, nullptr));
    CHECK(clFinish(queue_));
    CHECK(clReleaseKernel(diff_));
    CHECK(clReleaseProgram(program_));
    for (cl_mem each : {reference_, out_, rows_, pinned_}) CHECK(clReleaseMemObject(each));
    for (SharedImage& image : shared_) image.release();
    CHECK(clReleaseCommandQueue(queue_));
    CHECK(clReleaseContext(context_));
    vkDestroyDevice(vulkan_.device, nullptr);
    vkDestroyInstance(vulkan_.instance, nullptr);
  }

  Slot slots[kDepth];

 private:
  using HandOver = decltype(&clEnqueueAcquireExternalMemObjectsKHR);
  int height_;
  size_t sum_bytes_;
  HandOver acquire_, release_;
  Vulkan vulkan_;
  std::deque<SharedImage> shared_;
  cl_context context_;
  cl_command_queue queue_;
  cl_program program_;
  cl_kernel diff_;
  cl_mem reference_, out_, rows_, pinned_;
  cl_uint* answer_;
};

// A count of frames that one thread raises and another waits for.
class Counter {
 public:
  void raise() { change(1, false); }
  void close() { change(0, true); }

  // Whether frame `n` has been counted, before the time and before the end.
  bool reaches(int n, Clock::time_point until = Clock::now() + std::chrono::hours(1)) {
    const auto over = [&] { return count_ > n || closed_; };
    while (polls_ && !over() && Clock::now() < until) std::this_thread::yield();
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, until, over);
    return count_ > n;
  }

 private:
  void change(int more, bool closed) {
    {
      const std::lock_guard lock(mutex_);
      count_ += more;
      closed_ = closed;
    }
    changed_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<int> count_ = 0;
  std::atomic<bool> closed_ = false;
  // Polling costs a core. It saves some tens of microseconds, since the caches stay warm.
  const bool polls_ = std::thread::hardware_concurrency() > 3;
};

double us_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

// The application's rendering: a load that takes kRenderingUs, and the frame.
struct Scene {
  void over_texture(Job job, GLuint texture, int n) const {
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA8);
    dispatch(job, n % kCycle, (width + 15) / 16, (height + 15) / 16);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
  }
  static void dispatch(Job job, int value, int across = 1, int down = 1) {
    glUniform1i(0, job);
    glUniform1ui(1, value);
    glDispatchCompute(across, down, 1);
  }
  void render(GLuint texture, int n) const {
    dispatch(kWork, 1000, int(load), 4);
    over_texture(kDraw, texture, n);
  }
  void calibrate(GLuint texture) {
    for (int round = 0; round < 20; ++round) {
      const Clock::time_point start = Clock::now();
      render(texture, 0);
      glFinish();
      load = std::clamp(load * std::min(kRenderingUs / us_since(start), 4.0), 1.0, 65535.0);
    }
  }

  int width, height;
  double load = 1;
};

enum Trip { kNone, kOneWay, kThereAndBack };
struct Record {
  using Times = std::array<double, kFrames>;
  Times delivered_us{};             // after the tick
  Times rendering_us{}, held_us{};  // the rendering thread's time in its own calls, and beside them
  std::vector<cl_ulong> sums;
};

// With a period of zero, it renders flat out.
Record run_application(const Scene& scene, Route& route, GLFWwindow* second, Trip trip,
                       std::chrono::nanoseconds period = kPeriod) {
  Record record;
  const Clock::time_point first_tick = Clock::now() + period;
  Counter submitted, delivered;
  std::thread feeder([&] {
    glfwMakeContextCurrent(second);
    for (int n = 0; submitted.reaches(n); ++n) {
      Slot& slot = route.slots[n % kDepth];
      await_fence(slot.drawn);
      if (trip != kNone) route.process(slot, trip == kThereAndBack);
      record.delivered_us[n] = us_since(first_tick + n * period);
      delivered.raise();
    }
    CHECK(glGetError());
    glfwMakeContextCurrent(nullptr);
  });

  int taken = 0;
  const auto take_delivery = [&] {
    const Clock::time_point start = Clock::now();
    const Slot& slot = route.slots[taken % kDepth];
    record.sums.push_back(slot.sum);
    if (trip == kThereAndBack) scene.over_texture(kShow, slot.result, taken);
    // A GPU stays with whoever used it last. Any dispatch from this context brings it back to GL
    // while it idles, and spares the next frame that switch.
    if (trip == kOneWay) Scene::dispatch(kWork, 0);
    glFlush();
    record.held_us[taken++] += us_since(start);
  };
  for (int n = 0; n < kFrames; ++n) {
    // This stands in for waiting on the display or the camera. A sleep may end late, so it spins.
    const Clock::time_point tick = first_tick + n * period;
    while (delivered.reaches(taken, tick - std::chrono::milliseconds(1))) take_delivery();
    while (Clock::now() < tick) std::this_thread::yield();
    // Back-pressure: with every slot in use, wait. An application may skip the frame instead.
    if (n - taken == kDepth && delivered.reaches(taken)) take_delivery();
    Slot& slot = route.slots[n % kDepth];
    const Clock::time_point start = Clock::now();
    scene.render(slot.frame, n);
    record.rendering_us[n] = us_since(start);
    slot.drawn = place_fence();
    submitted.raise();
    record.held_us[n] = us_since(tick) - record.rendering_us[n];
    // An application swaps its buffers here.
  }
  // Shutdown: the feeder finishes what it was given, and nothing is freed before it has.
  submitted.close();
  while (taken < kFrames && delivered.reaches(taken)) take_delivery();
  feeder.join();
  glFinish();
  CHECK(glGetError());
  return record;
}

double median(Record::Times us, const Record::Times& less = {}) {
  for (int n = 0; n < kFrames; ++n) us[n] -= less[n];
  std::sort(us.begin() + kWarmUp, us.end());
  return us[(kWarmUp + kFrames) / 2];
}

// Of a run flat out: elapsed time over frames, while the ring is full.
double frame_us(const Record& record) {
  constexpr int kLast = kFrames - 1 - kDepth;
  return (record.delivered_us[kLast] - record.delivered_us[kWarmUp]) / (kLast - kWarmUp);
}

// Runs without OpenCL, one way, there and back, and flat out. Every sum is checked, and by kShow
// every pixel that came back.
bool measure(int width, int height, Route& route, GLFWwindow* second) {
  glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &kShader));
  GLuint faults = 0, wrong_pixels = 0;
  glCreateBuffers(1, &faults);
  glNamedBufferStorage(faults, sizeof wrong_pixels, &wrong_pixels, 0);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, faults);
  cl_ulong sums[kCycle] = {};
  for (size_t i = 0; i < size_t{4} * width * height; ++i) {
    for (int n = 0; n < kCycle; ++n) sums[n] += std::abs(drawn_byte(i, n) - drawn_byte(i, kCycle));
  }
  Scene scene{width, height};
  scene.calibrate(route.slots[0].frame);

  const auto is_right = [&](const Record& record) {
    glGetNamedBufferSubData(faults, 0, sizeof wrong_pixels, &wrong_pixels);
    bool right = wrong_pixels == 0;
    for (int n = 0; n < kFrames; ++n) right &= record.sums[n] == sums[n % kCycle];
    if (!right) std::puts("WRONG pixels");
    return right;
  };

  const Record alone = run_application(scene, route, second, kNone);
  for (const Trip trip : {kOneWay, kThereAndBack}) {
    const Record record = run_application(scene, route, second, trip);
    if (!is_right(record)) return false;
    if (record.held_us.back() > kDepth * 1e-3 * kPeriod.count()) {
      std::puts("this machine cannot keep 60 Hz, so these times grow with the run's length:");
    }
    // The rendering's own calls are left out of the difference: their time varies with the host.
    const double later_us = median(record.delivered_us, record.rendering_us) -
                            median(alone.delivered_us, alone.rendering_us);
    std::printf(
        "right pixels, %.0f us per frame later than rendering alone (%s): delivered %.0f us after "
        "the tick, with the rendering thread held for %.0f us\n",
        later_us, trip == kOneWay ? "one way" : "there and back", median(record.delivered_us),
        median(record.held_us));
  }
  const Record busy = run_application(scene, route, second, kOneWay, {});
  if (!is_right(busy)) return false;
  std::printf("right pixels, %.0f us per frame more than rendering alone (flat out, one way)\n",
              frame_us(busy) - frame_us(run_application(scene, route, second, kNone, {})));
  return true;
}

int main(int argc, char** argv) {
  int width = 1920, height = 1080;
  if (argc > 1 && std::sscanf(argv[1], "%5dx%5d", &width, &height) != 2) width = 0;
  require(width > 0 && height > 0, "give a size such as 1920x1080", 0, 2);
  require(glfwInit(), "there is no display");
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwMakeContextCurrent(glfwCreateWindow(16, 16, "", nullptr, nullptr));
  require(glfwGetCurrentContext(), "there is no OpenGL 4.5");
#ifdef _WIN32
  CHECK(glewInit());
#endif
  // GLFW makes windows only on the main thread. Textures, buffers and fences are shared.
  GLFWwindow* second = glfwCreateWindow(16, 16, "", nullptr, glfwGetCurrentContext());
  require(second, "there is no second GL context");
  Route route(width, height);
  const bool right = measure(width, height, route, second);
  route.release();
  glfwTerminate();
  return right ? 0 : 1;
}
