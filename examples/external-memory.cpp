// external-memory: one Vulkan allocation is both the GL texture and the kernel's image.
// It works under any kind of GL context. Each frame is drawn, diffed against a reference and timed.
//     c++ -std=c++17 external-memory.cpp -lglfw -lGL -lOpenCL -lvulkan
//     On Windows, link with: -lglew32 -lglfw3 -lgdi32 -lopengl32 -lOpenCL -lvulkan-1
// Arguments: [WIDTHxHEIGHT]. Exit: 0 right pixels, 1 wrong, 2 a call failed, 77 no such route here.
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
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

constexpr int kFrames = 250, kWarmUp = 50, kMedian = (kWarmUp + kFrames) / 2;
constexpr int kCycle = 5;  // frames 0 to 4 are drawn in turn, and frame 5 is the diff's reference
constexpr const char* kDraw = R"(#version 450
  layout(local_size_x = 16, local_size_y = 16) in;
  layout(location = 0) uniform uint frame;
  layout(binding = 0, rgba8) writeonly uniform image2D target;
  void main() {
    uvec2 at = gl_GlobalInvocationID.xy;
    uint pixel = (at.y * imageSize(target).x + at.x + 1) * (frame + 1) * 2654435761u;
    imageStore(target, ivec2(at), unpackUnorm4x8(pixel));
  })";
// A work-group sums one row, and the host adds the rows: one global counter would be a bottleneck.
constexpr const char* kDiff = R"(
  constant sampler_t kTexel = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
  kernel void diff(read_only image2d_t frame, global const uchar4* reference, global uchar4* out,
                   global uint* row_sums, int width) {
    local uint row_sum;
    uint sum = 0, y = get_group_id(0);
    if (get_local_id(0) == 0) row_sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int x = get_local_id(0); x < width; x += get_local_size(0)) {
      uchar4 pixel = convert_uchar4_sat_rte(255 * read_imagef(frame, kTexel, (int2)(x, y)));
      uchar4 d = out[y * width + x] = abs_diff(pixel, reference[y * width + x]);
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

// Checks every frame's sum, and every pixel of the last frame's diff. Prints the median time.
bool report(const cl_ulong* sums, const std::vector<cl_uchar>& last, double* us) {
  bool right = true;
  for (int frame = 0; frame < kCycle; ++frame) {
    cl_ulong sum = 0;
    for (size_t i = 0; i < last.size(); ++i) {
      const int difference = std::abs(drawn_byte(i, frame) - drawn_byte(i, kCycle));
      sum += difference;
      if (frame == (kFrames - 1) % kCycle) right &= last[i] == difference;
    }
    for (int n = frame; n < kFrames; n += kCycle) right &= sums[n] == sum;
  }
  std::sort(us + kWarmUp, us + kFrames);
  std::printf(right ? "right pixels, %.0f us per frame\n" : "WRONG pixels\n", us[kMedian]);
  return right;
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
  require(glfwExtensionSupported(kGlExtension.c_str()), "GL lacks " + kGlExtension);
  GLubyte uuid[GL_UUID_SIZE_EXT] = {};
  glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, uuid);

  cl_device_id device = find_cl_device(uuid);
  require(device, "no OpenCL device has the GL device's UUID");
  cl_platform_id platform = nullptr;
  CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr));
  using HandOver = decltype(&clEnqueueAcquireExternalMemObjectsKHR);
  const auto acquire = reinterpret_cast<HandOver>(
      clGetExtensionFunctionAddressForPlatform(platform, "clEnqueueAcquireExternalMemObjectsKHR"));
  const auto release = reinterpret_cast<HandOver>(
      clGetExtensionFunctionAddressForPlatform(platform, "clEnqueueReleaseExternalMemObjectsKHR"));
  require(acquire && release, "OpenCL lacks cl_khr_external_memory");

  // Vulkan only allocates: neither GL nor OpenCL can export memory. It is given no commands.
  VkApplicationInfo application{VK_STRUCTURE_TYPE_APPLICATION_INFO};
  application.apiVersion = VK_API_VERSION_1_1;
  VkInstanceCreateInfo instance_info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  instance_info.pApplicationInfo = &application;
  VkInstance instance = VK_NULL_HANDLE;
  VkResult result = vkCreateInstance(&instance_info, nullptr, &instance);
  require(result == VK_SUCCESS, "there is no Vulkan 1.1 driver", result);
  VkPhysicalDevice physical = find_vulkan_device(instance, uuid);
  require(physical, "no Vulkan device has the GL device's UUID");
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue_info{
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
  VkDeviceCreateInfo device_info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue_info};
  device_info.enabledExtensionCount = 1;
  device_info.ppEnabledExtensionNames = &kExtension;
  VkDevice vulkan = VK_NULL_HANDLE;
  result = vkCreateDevice(physical, &device_info, nullptr, &vulkan);
  require(result == VK_SUCCESS, "Vulkan cannot export memory", result);

  // The importers are told only a format and a size, and assume the rest: optimal tiling, and every
  // usage that a GL texture has. Anything else may give scrambled pixels, without an error.
  const VkExternalMemoryImageCreateInfo external{
      VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO, nullptr, kOpaque};
  VkImageCreateInfo image_info{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, &external};
  image_info.flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
  image_info.imageType = VK_IMAGE_TYPE_2D;
  image_info.format = VK_FORMAT_R8G8B8A8_UNORM;
  image_info.extent = {uint32_t(width), uint32_t(height), 1};
  image_info.mipLevels = image_info.arrayLayers = 1;
  image_info.samples = VK_SAMPLE_COUNT_1_BIT;
  image_info.tiling = VK_IMAGE_TILING_OPTIMAL;
  image_info.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                     VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                     VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  VkImage image = VK_NULL_HANDLE;
  CHECK(vkCreateImage(vulkan, &image_info, nullptr, &image));
  VkMemoryRequirements needs{};
  vkGetImageMemoryRequirements(vulkan, image, &needs);
  const VkMemoryDedicatedAllocateInfo dedicated{VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                                nullptr, image};
  const VkExportMemoryAllocateInfo exported{VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                            &dedicated, kOpaque};
  const VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &exported,
                                        needs.size,
                                        device_local_type(physical, needs.memoryTypeBits)};
  VkDeviceMemory memory = VK_NULL_HANDLE;
  CHECK(vkAllocateMemory(vulkan, &allocation, nullptr, &memory));
  CHECK(vkBindImageMemory(vulkan, image, memory, 0));

  glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &kDraw));
  GLuint texture = 0;
  CHECK(glGetError());
  // GL must be told the allocation's size, not the pixels', and before that, that it is dedicated.
  GLuint gl_memory = 0;
  const GLint yes = GL_TRUE;
  glCreateMemoryObjectsEXT(1, &gl_memory);
  glMemoryObjectParameterivEXT(gl_memory, GL_DEDICATED_MEMORY_OBJECT_EXT, &yes);
#ifdef _WIN32
  const std::shared_ptr<void> handle = export_memory(vulkan, memory);
  glImportMemoryWin32HandleEXT(gl_memory, needs.size, GL_HANDLE_TYPE_OPAQUE_WIN32_EXT,
                               handle.get());
#else
  glImportMemoryFdEXT(gl_memory, needs.size, GL_HANDLE_TYPE_OPAQUE_FD_EXT,
                      export_memory(vulkan, memory, kOpaque));
#endif
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorageMem2DEXT(texture, 1, GL_RGBA8, width, height, gl_memory, 0);
  require(glGetError() == GL_NO_ERROR, "GL cannot import Vulkan's image");
  glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);

  // An ordinary CL context: it needs to know nothing of GL.
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, CHECKED);
#ifdef _WIN32
  const cl_mem_properties import[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR,
                                      uintptr_t(handle.get()), 0};
#else
  const cl_mem_properties import[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR,
                                      cl_mem_properties(export_memory(vulkan, memory, kOpaque)), 0};
#endif
  const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, size_t(width), size_t(height)};
  cl_int code = CL_SUCCESS;
  cl_mem frame = clCreateImageWithProperties(context, import, CL_MEM_READ_ONLY, &format, &shape,
                                             nullptr, &code);
  require(code == CL_SUCCESS, "OpenCL cannot import Vulkan's image", code);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, CHECKED);
  const char* source = kDiff;
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, CHECKED);
  CHECK(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  cl_kernel diff = clCreateKernel(program, "diff", CHECKED);
  const size_t bytes = size_t{4} * width * height, sum_bytes = sizeof(cl_uint) * height;
  std::vector<cl_uchar> pixels(bytes);
  for (size_t i = 0; i < bytes; ++i) pixels[i] = drawn_byte(i, kCycle);
  cl_mem reference = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, pixels.data(), CHECKED);
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, CHECKED);
  cl_mem rows = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sum_bytes, nullptr, CHECKED);
  const cl_mem arguments[] = {frame, reference, out, rows};
  for (int i = 0; i < 4; ++i) CHECK(clSetKernelArg(diff, i, sizeof(cl_mem), &arguments[i]));
  CHECK(clSetKernelArg(diff, 4, sizeof width, &width));
  // The answer is read into pinned memory, which the GPU reaches without a staging copy.
  cl_mem pinned = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, sum_bytes, nullptr, CHECKED);
  auto* answer = static_cast<cl_uint*>(clEnqueueMapBuffer(queue, pinned, CL_TRUE, CL_MAP_WRITE, 0,
                                                          sum_bytes, 0, nullptr, nullptr, CHECKED));

  const size_t group = 128, items = group * height;
  cl_ulong sums[kFrames];
  double us[kFrames];
  for (int n = 0; n < kFrames; ++n) {
    glUniform1ui(0, n % kCycle);
    glDispatchCompute((width + 15) / 16, (height + 15) / 16, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    // The acquire does not wait for GL. With several frames in flight, use a fence or a semaphore.
    glFinish();
    const double start = glfwGetTime();
    CHECK(acquire(queue, 1, &frame, 0, nullptr, nullptr));
    CHECK(clEnqueueNDRangeKernel(queue, diff, 1, nullptr, &items, &group, 0, nullptr, nullptr));
    CHECK(release(queue, 1, &frame, 0, nullptr, nullptr));
    CHECK(clEnqueueReadBuffer(queue, rows, CL_FALSE, 0, sum_bytes, answer, 0, nullptr, nullptr));
    CHECK(clFinish(queue));  // GL must not touch the memory until the release is complete
    sums[n] = std::accumulate(answer, answer + height, cl_ulong{0});
    glDispatchCompute(1, 1, 1);  // only for the clock: GL's next work pays for the switch back
    glFinish();
    us[n] = 1e6 * (glfwGetTime() - start);
    CHECK(glGetError());
  }
  CHECK(clEnqueueUnmapMemObject(queue, pinned, answer, 0, nullptr, nullptr));
  CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, pixels.data(), 0, nullptr, nullptr));
  const bool right = report(sums, pixels, us);

  // The imports go before the memory, and the memory before its device.
  CHECK(clReleaseKernel(diff));
  CHECK(clReleaseProgram(program));
  for (cl_mem each : {frame, reference, out, rows, pinned}) CHECK(clReleaseMemObject(each));
  glDeleteTextures(1, &texture);
  glDeleteMemoryObjectsEXT(1, &gl_memory);
  glFinish();
  vkDestroyImage(vulkan, image, nullptr);
  vkFreeMemory(vulkan, memory, nullptr);
  CHECK(clReleaseCommandQueue(queue));
  CHECK(clReleaseContext(context));
  vkDestroyDevice(vulkan, nullptr);
  vkDestroyInstance(instance, nullptr);
  glfwTerminate();
  return right ? 0 : 1;
}
