// shared-image: a GL texture is itself the kernel's image, through cl_khr_gl_sharing.
// Each frame is drawn, diffed against a reference and timed: in a 2D texture, then in an array.
//     c++ -std=c++17 shared-image.cpp -lglfw -lGL -lOpenCL
//     On Windows, link with: -lglew32 -lglfw3 -lgdi32 -lopengl32 -lOpenCL
// Arguments: [WIDTHxHEIGHT]. Exit: 0 right pixels, 1 wrong, 2 a call failed, 77 no such route here.
// You may copy this file into any program, under the MIT licence.
#define CL_TARGET_OPENCL_VERSION 120
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#ifdef _WIN32
#define NOMINMAX
#include <GL/glew.h>  // Windows itself links only OpenGL 1.1
#include <windows.h>
#else
#include <GL/glx.h>
#include <dlfcn.h>
#endif
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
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
  kernel void diff(read_only IMAGE frame, global const uchar4* reference, global uchar4* out,
                   global uint* row_sums, int width) {
    local uint row_sum;
    uint sum = 0, y = get_group_id(0);
    if (get_local_id(0) == 0) row_sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int x = get_local_id(0); x < width; x += get_local_size(0)) {
      uchar4 pixel = convert_uchar4_sat_rte(255 * read_imagef(frame, kTexel, AT));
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

// The CL device that runs GL: by UUID, else by vendor. It is often not the first platform's, and
// clGetGLContextInfoKHR, the standard's way to ask, crashes in some drivers.
cl_device_id find_device() {
  GLubyte gl_uuid[16] = {}, uuid[16];
  if (glfwExtensionSupported("GL_EXT_memory_object"))
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, gl_uuid);
  cl_platform_id platforms[17] = {};
  require(clGetPlatformIDs(16, platforms, nullptr) == CL_SUCCESS, "there is no OpenCL driver");
  cl_device_id best = nullptr;
  int best_score = -1;
  for (cl_platform_id* platform = platforms; *platform; ++platform) {
    cl_device_id devices[17] = {};
    if (clGetDeviceIDs(*platform, CL_DEVICE_TYPE_ALL, 16, devices, nullptr) != CL_SUCCESS) continue;
    char vendor[256];
    CHECK(clGetPlatformInfo(*platform, CL_PLATFORM_NAME, sizeof vendor, vendor, nullptr));
    for (cl_device_id* device = devices; *device; ++device) {
      cl_device_type type = 0;
      CHECK(clGetDeviceInfo(*device, CL_DEVICE_TYPE, sizeof type, &type, nullptr));
      int score = (type & CL_DEVICE_TYPE_GPU) != 0;
      if (std::equal(vendor, vendor + 3, glGetString(GL_VENDOR))) score += 2;
      if (clGetDeviceInfo(*device, CL_DEVICE_UUID_KHR, 16, uuid, nullptr) == CL_SUCCESS)
        score += std::equal(uuid, uuid + 16, gl_uuid) ? 4 : 0;
      if (score > best_score) best = *device, best_score = score;
    }
  }
  require(best && best_score != 1, "OpenCL has no device, or only another vendor's GPU");
  return best;
}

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

bool run(cl_context context, cl_device_id device, bool array, int width, int height) {
  glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &kDraw));
  GLuint texture = 0;
  const GLenum target = array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
  glCreateTextures(target, 1, &texture);
  if (array) glTextureStorage3D(texture, 1, GL_RGBA8, width, height, 3);
  if (!array) glTextureStorage2D(texture, 1, GL_RGBA8, width, height);
  // The default filter wants mipmaps, and an incomplete texture is refused with error -60.
  glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glBindImageTexture(0, texture, 0, GL_FALSE, array ? 2 : 0, GL_WRITE_ONLY, GL_RGBA8);
  glFinish();
  CHECK(glGetError());
  // Wrap it once, not for each frame. An array is shared whole, and the kernel picks the layer:
  // NVIDIA shares a 2D view of one layer as layer 0. An image passed for a pointer is error -38.
  cl_int code = CL_SUCCESS;
  cl_mem frame = clCreateFromGLTexture(context, CL_MEM_READ_ONLY, target, 0, texture, &code);
  require(code == CL_SUCCESS, "OpenCL cannot share the texture", code);
  const char* source[] = {"#define IMAGE image2d_t\n#define AT (int2)(x, y)", kDiff};
  if (array) source[0] = "#define IMAGE image2d_array_t\n#define AT (int4)(x, y, 2, 0)";
  cl_program program = clCreateProgramWithSource(context, 2, source, nullptr, CHECKED);
  CHECK(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  cl_kernel diff = clCreateKernel(program, "diff", CHECKED);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, CHECKED);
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
    glFinish();  // without cl_khr_gl_event, GL must have finished before the acquire
    const double start = glfwGetTime();
    CHECK(clEnqueueAcquireGLObjects(queue, 1, &frame, 0, nullptr, nullptr));
    CHECK(clEnqueueNDRangeKernel(queue, diff, 1, nullptr, &items, &group, 0, nullptr, nullptr));
    // Release first, then read: the other order costs up to two more switches of the GPU.
    CHECK(clEnqueueReleaseGLObjects(queue, 1, &frame, 0, nullptr, nullptr));
    CHECK(clEnqueueReadBuffer(queue, rows, CL_FALSE, 0, sum_bytes, answer, 0, nullptr, nullptr));
    CHECK(clFinish(queue));  // GL must not touch the shared object until the release is complete
    sums[n] = std::accumulate(answer, answer + height, cl_ulong{0});
    glDispatchCompute(1, 1, 1);  // only for the clock: GL's next work pays for the switch back
    glFinish();
    us[n] = 1e6 * (glfwGetTime() - start);
    CHECK(glGetError());
  }
  CHECK(clEnqueueUnmapMemObject(queue, pinned, answer, 0, nullptr, nullptr));
  CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, pixels.data(), 0, nullptr, nullptr));
  std::printf(array ? "array layer: " : "2D texture: ");
  const bool right = report(sums, pixels, us);

  // Release in this order: CL's image, GL's texture, the queue, CL's context, GL's context.
  CHECK(clReleaseKernel(diff));
  CHECK(clReleaseProgram(program));
  for (cl_mem memory : {frame, reference, out, rows, pinned}) CHECK(clReleaseMemObject(memory));
  glDeleteTextures(1, &texture);
  CHECK(clReleaseCommandQueue(queue));
  return right;
}

int main(int argc, char** argv) {
  int width = 1920, height = 1080;
  if (argc > 1 && std::sscanf(argv[1], "%5dx%5d", &width, &height) != 2) width = 0;
  require(width > 0 && height > 0, "give a size such as 1920x1080", 0, 2);
#if defined(GLFW_PLATFORM_X11) && !defined(_WIN32)
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);  // NVIDIA shares under GLX, and not under EGL
#endif
  require(glfwInit(), "there is no display");
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwMakeContextCurrent(glfwCreateWindow(16, 16, "", nullptr, nullptr));
  require(glfwGetCurrentContext(), "there is no OpenGL 4.5");
#ifdef _WIN32
  CHECK(glewInit());
#endif
  cl_device_id device = find_device();
  cl_platform_id platform = nullptr;
  CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr));
  // The GL context must be current.
#ifdef _WIN32
  const intptr_t gl = intptr_t(wglGetCurrentContext()), on = intptr_t(wglGetCurrentDC());
  const intptr_t key = CL_WGL_HDC_KHR;
#else
  const intptr_t gl = intptr_t(glXGetCurrentContext()), on = intptr_t(glXGetCurrentDisplay());
  const intptr_t key = CL_GLX_DISPLAY_KHR;
  // ROCm looks for Mesa's interop functions among the program's global symbols.
  dlopen("libGLX_mesa.so.0", RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
#endif
  const cl_context_properties properties[] = {
      CL_CONTEXT_PLATFORM, intptr_t(platform), CL_GL_CONTEXT_KHR, gl, key, on, 0};
  // Try it, whatever the extension string says: NVIDIA shares without listing cl_khr_gl_sharing.
  cl_int code = CL_SUCCESS;
  cl_context context = clCreateContext(properties, 1, &device, nullptr, nullptr, &code);
  require(code == CL_SUCCESS, "OpenCL cannot share with this GL context", code);
  const bool right =
      run(context, device, false, width, height) && run(context, device, true, width, height);
  CHECK(clReleaseContext(context));
  glfwTerminate();
  return right ? 0 : 1;
}
