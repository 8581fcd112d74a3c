// dma-buf: one linear buffer of Linux's is both an OpenGL ES texture and an OpenCL buffer.
// It needs no window system. Each frame is drawn, diffed against a reference and timed.
//     c++ -std=c++17 dma-buf.cpp -lEGL -lGLESv2 -lOpenCL
// Arguments: [WIDTHxHEIGHT]. Exit: 0 right pixels, 1 wrong, 2 a call failed, 77 no such route here.
// You may copy this file into any program, under the MIT licence.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define EGL_NO_X11
#include <CL/cl_ext.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <fcntl.h>
#include <linux/dma-heap.h>
#include <linux/udmabuf.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

constexpr int kFrames = 250, kWarmUp = 50, kMedian = (kWarmUp + kFrames) / 2;
constexpr int kCycle = 5;  // frames 0 to 4 are drawn in turn, and frame 5 is the diff's reference
constexpr cl_uint kDmaBuf = 0x2067;  // CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR
constexpr const char* kTriangle = R"(#version 310 es
  void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); })";
constexpr const char* kPaint = R"(#version 310 es
  precision highp float;
  precision highp int;
  layout(location = 0) uniform uvec2 frame_and_width;
  out vec4 colour;
  void main() {
    uvec2 at = uvec2(gl_FragCoord.xy);
    uint pixel = (at.y * frame_and_width.y + at.x + 1u) * (frame_and_width.x + 1u) * 2654435761u;
    colour = vec4(uvec4(pixel) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
  })";
// A work-group sums one row, and the host adds the rows. The frame's rows are `pitch` pixels apart.
constexpr const char* kDiff = R"(
  kernel void diff(global const uchar4* frame, global const uchar4* reference, global uchar4* out,
                   global uint* row_sums, int width, int pitch) {
    local uint row_sum;
    uint sum = 0, y = get_group_id(0);
    if (get_local_id(0) == 0) row_sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int x = get_local_id(0); x < width; x += get_local_size(0)) {
      uchar4 d = out[y * width + x] = abs_diff(frame[y * pitch + x], reference[y * width + x]);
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

// From the kernel's heap, or else of a memory file's pages. A camera or a decoder gives you its
// own.
int allocate_dma_buf(size_t bytes) {
  dma_heap_allocation_data from_heap = {bytes, 0, O_RDWR | O_CLOEXEC, 0};
  if (ioctl(open("/dev/dma_heap/system", O_RDONLY), DMA_HEAP_IOCTL_ALLOC, &from_heap) == 0)
    return static_cast<int>(from_heap.fd);
  const int pages = memfd_create("frame", MFD_ALLOW_SEALING);
  CHECK(ftruncate(pages, bytes) | fcntl(pages, F_ADD_SEALS, F_SEAL_SHRINK));
  udmabuf_create from_pages = {static_cast<__u32>(pages), UDMABUF_FLAGS_CLOEXEC, 0, bytes};
  return ioctl(open("/dev/udmabuf", O_RDWR), UDMABUF_CREATE, &from_pages);
}

// Mesa has a display without a window system. A board's own driver may have only the default one.
EGLDisplay start_gles() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (display == EGL_NO_DISPLAY) display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  require(eglInitialize(display, nullptr, nullptr), "EGL has no display");
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context),
          "there is no OpenGL ES 3.1");
  GLuint program = glCreateProgram();
  for (const char* source : {kTriangle, kPaint}) {
    GLuint shader = glCreateShader(source == kPaint ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
  return display;
}

// Intel's runtime takes them without listing cl_khr_external_memory_dma_buf.
bool takes_dma_buf_handles(cl_device_id device) {
  cl_uint types[16] = {};
  clGetDeviceInfo(device, CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, sizeof types, types,
                  nullptr);
  return std::count(types, types + 16, kDmaBuf) > 0;
}

// The first that imports dma-bufs, in Khronos's way or in Arm's.
cl_device_id find_device() {
  cl_platform_id platforms[17] = {};
  require(clGetPlatformIDs(16, platforms, nullptr) == CL_SUCCESS, "there is no OpenCL driver");
  for (cl_platform_id* platform = platforms; *platform; ++platform) {
    cl_device_id devices[17] = {};
    if (clGetDeviceIDs(*platform, CL_DEVICE_TYPE_ALL, 16, devices, nullptr) != CL_SUCCESS) continue;
    for (cl_device_id* device = devices; *device; ++device) {
      std::string extensions(1 << 16, '\0');
      CHECK(clGetDeviceInfo(*device, CL_DEVICE_EXTENSIONS, 1 << 16, extensions.data(), nullptr));
      if (takes_dma_buf_handles(*device) ||
          extensions.find("cl_arm_import_memory_dma_buf") != std::string::npos)
        return *device;
    }
  }
  require(false, "no OpenCL device imports a dma-buf");
  return nullptr;
}

int drawn_byte(size_t i, cl_uint frame) {  // what kPaint stores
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
  cl_device_id device = find_device();
  EGLDisplay display = start_gles();
  // GPUs want rows a multiple of up to 256 bytes apart, and may write whole tiles at the bottom.
  const int pitch = (width + 63) / 64 * 64;
  const size_t row_bytes = size_t{4} * pitch, allocated = row_bytes * ((height + 63) / 64 * 64);
  int descriptor = allocate_dma_buf(allocated);
  require(descriptor >= 0, "neither /dev/dma_heap/system nor /dev/udmabuf gives a dma-buf");

  constexpr EGLAttrib kRgba8 = 'A' | 'B' << 8 | '2' << 16 | '4' << 24;  // DRM_FORMAT_ABGR8888
  const EGLAttrib layout[][2] = {{EGL_WIDTH, width},
                                 {EGL_HEIGHT, height},
                                 {EGL_LINUX_DRM_FOURCC_EXT, kRgba8},
                                 {EGL_DMA_BUF_PLANE0_FD_EXT, descriptor},
                                 {EGL_DMA_BUF_PLANE0_OFFSET_EXT, 0},
                                 {EGL_DMA_BUF_PLANE0_PITCH_EXT, static_cast<EGLAttrib>(row_bytes)},
                                 {EGL_NONE}};
  EGLImage image = eglCreateImage(display, EGL_NO_CONTEXT, EGL_LINUX_DMA_BUF_EXT, nullptr, *layout);
  require(image, "EGL cannot import the dma-buf", eglGetError());
  GLuint texture = 0, framebuffer = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  reinterpret_cast<void (*)(GLenum, EGLImage)>(eglGetProcAddress("glEGLImageTargetTexture2DOES"))(
      GL_TEXTURE_2D, image);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE,
          "GL cannot draw into the dma-buf");
  glViewport(0, 0, width, height);
  glDisable(GL_DITHER);
  CHECK(glGetError());

  cl_platform_id platform = nullptr;
  CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr));
#define FUNCTION(name) \
  reinterpret_cast<decltype(&(name))>(clGetExtensionFunctionAddressForPlatform(platform, #name))
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, CHECKED);
  const bool khronos = takes_dma_buf_handles(device);
  const auto acquire = FUNCTION(clEnqueueAcquireExternalMemObjectsKHR);
  const auto release = FUNCTION(clEnqueueReleaseExternalMemObjectsKHR);
  cl_int code = CL_SUCCESS;
  cl_mem frame = nullptr;
  if (khronos) {  // this import takes its descriptor over
    const cl_mem_properties handle[] = {kDmaBuf, cl_mem_properties(dup(descriptor)), 0};
    frame =
        clCreateBufferWithProperties(context, handle, CL_MEM_READ_ONLY, allocated, nullptr, &code);
  } else {  // Arm's has no acquire and no release
    const cl_import_properties_arm type[] = {CL_IMPORT_TYPE_ARM, CL_IMPORT_TYPE_DMA_BUF_ARM, 0};
    frame =
        FUNCTION(clImportMemoryARM)(context, CL_MEM_READ_ONLY, type, &descriptor, allocated, &code);
  }
  require(code == CL_SUCCESS, "OpenCL cannot import the dma-buf", code);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, CHECKED);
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
  CHECK(clSetKernelArg(diff, 5, sizeof pitch, &pitch));

  // The host never touches the dma-buf. If yours does, it needs DMA_BUF_IOCTL_SYNC around that.
  const size_t group = 64, items = group * height;
  std::vector<cl_uint> answer(height);
  cl_ulong sums[kFrames];
  double us[kFrames];
  for (int n = 0; n < kFrames; ++n) {
    glUniform2ui(0, n % kCycle, width);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();  // OpenCL must not start before the frame is whole
    const auto start = std::chrono::steady_clock::now();
    if (khronos) CHECK(acquire(queue, 1, &frame, 0, nullptr, nullptr));
    CHECK(clEnqueueNDRangeKernel(queue, diff, 1, nullptr, &items, &group, 0, nullptr, nullptr));
    if (khronos) CHECK(release(queue, 1, &frame, 0, nullptr, nullptr));
    // The queue is in order, so after this read GL may draw into the buffer again.
    CHECK(clEnqueueReadBuffer(queue, rows, CL_TRUE, 0, sum_bytes, answer.data(), 0, nullptr,
                              nullptr));
    sums[n] = std::accumulate(answer.begin(), answer.end(), cl_ulong{0});
    glDrawArrays(GL_POINTS, 0, 1);  // only for the clock: GL's next work pays for the switch back
    glFinish();
    const auto time = std::chrono::steady_clock::now() - start;
    us[n] = std::chrono::duration<double, std::micro>(time).count();
    CHECK(glGetError());
  }
  CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, pixels.data(), 0, nullptr, nullptr));
  const bool right = report(sums, pixels, us);

  CHECK(clReleaseKernel(diff));
  CHECK(clReleaseProgram(program));
  for (cl_mem memory : {frame, reference, out, rows}) CHECK(clReleaseMemObject(memory));
  CHECK(clReleaseCommandQueue(queue));
  CHECK(clReleaseContext(context));
  eglTerminate(display);
  close(descriptor);
  return right ? 0 : 1;
}
