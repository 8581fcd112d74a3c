// external-buffer: a shader packs the texture into Vulkan's memory, and the kernel gets a pointer.
// It works for any texture and context. Each frame is drawn, diffed against a reference and timed.
//     c++ -std=c++17 external-buffer.cpp -lglfw -lGL -lOpenCL -lvulkan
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
// glGetTextureImage into the buffer is simpler, but on some GPUs many times slower.
constexpr const char* kPack = R"(#version 450
  layout(local_size_x = 32, local_size_y = 8) in;
  layout(binding = 0) uniform sampler2D frame;
  layout(binding = 0, std430) writeonly buffer Packed { uint pixels[]; };
  void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID), size = textureSize(frame, 0);
    if (at.x >= size.x || at.y >= size.y) return;
    pixels[at.y * size.x + at.x] = packUnorm4x8(texelFetch(frame, at, 0));
  })";
// A work-group sums one row, and the host adds the rows: one global counter would be a bottleneck.
constexpr const char* kDiff = R"(
  kernel void diff(global const uchar4* frame, global const uchar4* reference, global uchar4* out,
                   global uint* row_sums, int width) {
    local uint row_sum;
    uint sum = 0, y = get_group_id(0);
    if (get_local_id(0) == 0) row_sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int x = get_local_id(0); x < width; x += get_local_size(0)) {
      uchar4 d = out[y * width + x] = abs_diff(frame[y * width + x], reference[y * width + x]);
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

// On Linux, Intel's OpenCL imports nothing but dma-bufs.
bool needs_dma_buf(cl_device_id device) {
  cl_uint types[16] = {};
  const cl_device_info query = CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR;
  if (clGetDeviceInfo(device, query, sizeof types, types, nullptr) != CL_SUCCESS) return false;
  return std::count(types, types + 16, CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR) >
         std::count(types, types + 16, CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR);
}

constexpr auto kDmaBuf = VK_EXTERNAL_MEMORY_HANDLE_TYPE_DMA_BUF_BIT_EXT;
#ifdef _WIN32
constexpr auto kOpaque = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_WIN32_BIT;
constexpr const char* kExtensions[2] = {VK_KHR_EXTERNAL_MEMORY_WIN32_EXTENSION_NAME};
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
constexpr const char* kExtensions[] = {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
                                       VK_EXT_EXTERNAL_MEMORY_DMA_BUF_EXTENSION_NAME};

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
  const bool dma_buf = needs_dma_buf(device);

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
  device_info.enabledExtensionCount = dma_buf ? 2 : 1;
  device_info.ppEnabledExtensionNames = kExtensions;
  VkDevice vulkan = VK_NULL_HANDLE;
  result = vkCreateDevice(physical, &device_info, nullptr, &vulkan);
  require(result == VK_SUCCESS, "Vulkan cannot export memory", result);

  const size_t bytes = size_t{4} * width * height, sum_bytes = sizeof(cl_uint) * height;
  const VkExternalMemoryHandleTypeFlags handles = dma_buf ? kOpaque | kDmaBuf : kOpaque;
  const VkExternalMemoryBufferCreateInfo external{
      VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, nullptr, handles};
  const VkBufferCreateInfo buffer_info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, &external, 0, bytes,
                                       VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  VkBuffer buffer = VK_NULL_HANDLE;
  CHECK(vkCreateBuffer(vulkan, &buffer_info, nullptr, &buffer));
  VkMemoryRequirements needs{};
  vkGetBufferMemoryRequirements(vulkan, buffer, &needs);
  const VkMemoryDedicatedAllocateInfo dedicated{VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                                nullptr, VK_NULL_HANDLE, buffer};
  const VkExportMemoryAllocateInfo exported{VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                            &dedicated, handles};
  const VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &exported,
                                        needs.size,
                                        device_local_type(physical, needs.memoryTypeBits)};
  VkDeviceMemory memory = VK_NULL_HANDLE;
  CHECK(vkAllocateMemory(vulkan, &allocation, nullptr, &memory));
  CHECK(vkBindBufferMemory(vulkan, buffer, memory, 0));

  const GLuint draw = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &kDraw);
  const GLuint pack = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &kPack);
  GLuint texture = 0, packed = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorage2D(texture, 1, GL_RGBA8, width, height);
  glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
  glBindTextureUnit(0, texture);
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
  glCreateBuffers(1, &packed);
  glNamedBufferStorageMemEXT(packed, bytes, gl_memory, 0);
  require(glGetError() == GL_NO_ERROR, "GL cannot import Vulkan's buffer");
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, packed);

  // An ordinary CL context: it needs to know nothing of GL.
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, CHECKED);
#ifdef _WIN32
  const cl_mem_properties import[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR,
                                      uintptr_t(handle.get()), 0};
#else
  cl_mem_properties import[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, 0, 0};
  if (dma_buf) import[0] = CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR;
  import[1] = export_memory(vulkan, memory, dma_buf ? kDmaBuf : kOpaque);
#endif
  cl_int code = CL_SUCCESS;
  cl_mem frame =
      clCreateBufferWithProperties(context, import, CL_MEM_READ_ONLY, needs.size, nullptr, &code);
  require(code == CL_SUCCESS, "OpenCL cannot import Vulkan's buffer", code);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, CHECKED);
  const char* source = kDiff;
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, CHECKED);
  CHECK(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  cl_kernel diff = clCreateKernel(program, "diff", CHECKED);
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
    glUseProgram(draw);
    glUniform1ui(0, n % kCycle);
    glDispatchCompute((width + 15) / 16, (height + 15) / 16, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glFinish();  // only so that the clock leaves the drawing out
    const double start = glfwGetTime();
    glUseProgram(pack);
    glDispatchCompute((width + 31) / 32, (height + 7) / 8, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    // The acquire does not wait for GL. With several frames in flight, use a fence or a semaphore.
    glFinish();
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
  glDeleteBuffers(1, &packed);
  glDeleteMemoryObjectsEXT(1, &gl_memory);
  glFinish();
  vkDestroyBuffer(vulkan, buffer, nullptr);
  vkFreeMemory(vulkan, memory, nullptr);
  CHECK(clReleaseCommandQueue(queue));
  CHECK(clReleaseContext(context));
  vkDestroyDevice(vulkan, nullptr);
  vkDestroyInstance(instance, nullptr);
  glfwTerminate();
  return right ? 0 : 1;
}
