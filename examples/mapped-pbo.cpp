// mapped-pbo: GL reads the texture into a mapped pixel buffer that is a CL buffer's memory too.
// It takes no extension. Each frame is drawn, diffed against a reference and timed.
//     c++ -std=c++17 mapped-pbo.cpp -lglfw -lGL -lOpenCL
//     On Windows, link with: -lglew32 -lglfw3 -lgdi32 -lopengl32 -lOpenCL
// Arguments: [WIDTHxHEIGHT]. Exit: 0 right pixels, 1 wrong, 2 a call failed, 77 no such route here.
// You may copy this file into any program, under the MIT licence.
#define CL_TARGET_OPENCL_VERSION 120
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#ifdef _WIN32
#include <GL/glew.h>  // Windows itself links only OpenGL 1.1
#endif
#include <CL/cl_ext.h>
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
  }
  kernel void nothing(void) {})";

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

// The CL device that runs GL: it has the same UUID. Else any will do for this route, a GPU first.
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
    for (cl_device_id* device = devices; *device; ++device) {
      cl_device_type type = 0;
      CHECK(clGetDeviceInfo(*device, CL_DEVICE_TYPE, sizeof type, &type, nullptr));
      int score = (type & CL_DEVICE_TYPE_GPU) != 0;
      if (clGetDeviceInfo(*device, CL_DEVICE_UUID_KHR, 16, uuid, nullptr) == CL_SUCCESS)
        score += std::equal(uuid, uuid + 16, gl_uuid) ? 2 : 0;
      if (score > best_score) best = *device, best_score = score;
    }
  }
  require(best, "there is no OpenCL device");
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
  glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &kDraw));
  GLuint texture = 0, pbo = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorage2D(texture, 1, GL_RGBA8, width, height);
  glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
  const size_t bytes = size_t{4} * width * height, sum_bytes = sizeof(cl_uint) * height;
  // The buffer stays mapped, in host memory. Write access too: OpenCL may write to what it wraps.
  const GLbitfield access =
      GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  glCreateBuffers(1, &pbo);
  glNamedBufferStorage(pbo, bytes + 4096, nullptr, access | GL_CLIENT_STORAGE_BIT);
  auto* mapping = static_cast<char*>(glMapNamedBufferRange(pbo, 0, bytes + 4096, access));
  // Start at a page's edge: some drivers are several times slower without.
  const size_t skip = -reinterpret_cast<size_t>(mapping) % 4096;
  void* offset = reinterpret_cast<void*>(skip);  // NOLINT(performance-no-int-to-ptr): GL's way
  glBindBuffer(GL_PIXEL_PACK_BUFFER, pbo);
  CHECK(glGetError());

  cl_device_id device = find_device();
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, CHECKED);
  cl_int code = CL_SUCCESS;
  cl_mem frame =
      clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, bytes, mapping + skip, &code);
  require(code == CL_SUCCESS, "OpenCL cannot wrap GL's mapping", code);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, CHECKED);
  cl_command_queue side = clCreateCommandQueue(context, device, 0, CHECKED);
  const char* source = kDiff;
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, CHECKED);
  CHECK(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  cl_kernel diff = clCreateKernel(program, "diff", CHECKED);
  cl_kernel nothing = clCreateKernel(program, "nothing", CHECKED);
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
  // The device may cache the buffer. Only a map before GL's write, and an unmap after it, tell it
  // that the bytes have changed. Invalidating spares it from copying the old frame back.
  const auto map = [&] {
    return clEnqueueMapBuffer(queue, frame, CL_FALSE, CL_MAP_WRITE_INVALIDATE_REGION, 0, bytes, 0,
                              nullptr, nullptr, CHECKED);
  };
  void* mapped = map();
  CHECK(clFinish(queue));

  const size_t one = 1, group = 128, items = group * height;
  cl_ulong sums[kFrames];
  double us[kFrames];
  for (int n = 0; n < kFrames; ++n) {
    glUniform1ui(0, n % kCycle);
    glDispatchCompute((width + 15) / 16, (height + 15) / 16, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glFinish();  // only so that the clock leaves the drawing out
    const double start = glfwGetTime();
    glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes, offset);
    GLsync written = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    // A copy engine does the readback, so an empty kernel can switch the GPU to OpenCL meanwhile.
    // Leave this out if GL has more to render.
    CHECK(clEnqueueNDRangeKernel(side, nothing, 1, nullptr, &one, &one, 0, nullptr, nullptr));
    CHECK(clFlush(side));
    CHECK(glClientWaitSync(written, 0, GL_TIMEOUT_IGNORED) == GL_WAIT_FAILED);
    glDeleteSync(written);
    CHECK(clEnqueueUnmapMemObject(queue, frame, mapped, 0, nullptr, nullptr));  // the upload
    CHECK(clEnqueueNDRangeKernel(queue, diff, 1, nullptr, &items, &group, 0, nullptr, nullptr));
    CHECK(clEnqueueReadBuffer(queue, rows, CL_FALSE, 0, sum_bytes, answer, 0, nullptr, nullptr));
    mapped = map();  // for the next frame, while the GPU is OpenCL's anyway
    CHECK(clFinish(queue));
    sums[n] = std::accumulate(answer, answer + height, cl_ulong{0});
    glDispatchCompute(1, 1, 1);  // only for the clock: GL's next work pays for the switch back
    glFinish();
    us[n] = 1e6 * (glfwGetTime() - start);
    CHECK(glGetError());
  }
  CHECK(clEnqueueUnmapMemObject(queue, frame, mapped, 0, nullptr, nullptr));
  CHECK(clEnqueueUnmapMemObject(queue, pinned, answer, 0, nullptr, nullptr));
  CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, pixels.data(), 0, nullptr, nullptr));
  const bool right = report(sums, pixels, us);

  // OpenCL lets go of the memory before GL frees it.
  CHECK(clFinish(side));
  for (cl_kernel kernel : {diff, nothing}) CHECK(clReleaseKernel(kernel));
  CHECK(clReleaseProgram(program));
  for (cl_mem memory : {frame, reference, out, rows, pinned}) CHECK(clReleaseMemObject(memory));
  glDeleteBuffers(1, &pbo);
  for (cl_command_queue each : {queue, side}) CHECK(clReleaseCommandQueue(each));
  CHECK(clReleaseContext(context));
  glfwTerminate();
  return right ? 0 : 1;
}
