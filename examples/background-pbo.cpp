// background-pbo: a 60 Hz application whose second thread reads each frame back and feeds OpenCL.
// Route is what moves the pixels. run_application() has the ring, back-pressure, delivery and
// shutdown. Each frame is diffed against a reference, and the diff can go back into a texture.
//     c++ -std=c++17 background-pbo.cpp -lglfw -lGL -lOpenCL -pthread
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
#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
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

GLsync place_fence() {
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  glFlush();  // another context would wait for ever for a fence that is not flushed
  return fence;
}

void await_fence(GLsync fence) {
  CHECK(glClientWaitSync(fence, 0, GL_TIMEOUT_IGNORED) == GL_WAIT_FAILED);
  glDeleteSync(fence);
}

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

// A pixel buffer whose pages OpenCL has pinned too, so that both drivers reach them by DMA.
class SharedPages {
 public:
  SharedPages(cl_context context, cl_command_queue queue, size_t bytes)
      : queue_(queue), bytes_((bytes + 4095) / 4096 * 4096) {
    // NVIDIA's OpenCL takes GL's mapping. Write access too: OpenCL may write to what it wraps.
    const GLbitfield access =
        GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glCreateBuffers(1, &pbo);
    glNamedBufferStorage(pbo, bytes_ + 4096, nullptr, access | GL_CLIENT_STORAGE_BIT);
    auto* mapping = static_cast<char*>(glMapNamedBufferRange(pbo, 0, bytes_ + 4096, access));
    CHECK(glGetError());
    skip_ = to_next_page(mapping);
    const cl_int code = pin(context, mapping + skip_);
    if (code == CL_SUCCESS) return;

    // Intel's and AMD's take only the program's own pages, so those are given to GL.
    require(glfwExtensionSupported("GL_AMD_pinned_memory"), "OpenCL cannot pin GL's mapping", code);
    own_.resize(bytes_ + 4096);
    char* pages = own_.data() + to_next_page(own_.data());
    skip_ = 0;
    glDeleteBuffers(1, &pbo);
    glGenBuffers(1, &pbo);
    glBindBuffer(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, pbo);
    glBufferData(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, bytes_, pages, GL_STREAM_READ);
    glBindBuffer(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, 0);
    require(glGetError() == GL_NO_ERROR && pin(context, pages) == 0, "no pages suit both drivers");
  }

  // OpenCL lets go of the memory before GL frees it.
  void release() {
    CHECK(clEnqueueUnmapMemObject(queue_, wrapped_, host, 0, nullptr, nullptr));
    CHECK(clFinish(queue_));
    CHECK(clReleaseMemObject(wrapped_));
    glDeleteBuffers(1, &pbo);
    glFinish();
  }

  [[nodiscard]] void* in_gl(size_t offset = 0) const {
    return reinterpret_cast<void*>(skip_ + offset);  // NOLINT(performance-no-int-to-ptr): GL's way
  }

  GLuint pbo = 0;
  char* host = nullptr;

 private:
  // Some drivers are several times slower unless the memory starts at a page's edge.
  static size_t to_next_page(char* address) { return -reinterpret_cast<size_t>(address) % 4096; }

  cl_int pin(cl_context context, char* pages) {
    cl_int code = CL_SUCCESS;
    wrapped_ = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, bytes_, pages, &code);
    if (code != CL_SUCCESS) return code;
    host = static_cast<char*>(clEnqueueMapBuffer(queue_, wrapped_, CL_TRUE,
                                                 CL_MAP_WRITE_INVALIDATE_REGION, 0, bytes_, 0,
                                                 nullptr, nullptr, &code));
    if (code != CL_SUCCESS) CHECK(clReleaseMemObject(wrapped_));
    return code;
  }

  cl_command_queue queue_;
  size_t bytes_, skip_ = 0;
  cl_mem wrapped_ = nullptr;
  std::vector<char> own_;
};

struct Slot {
  GLuint frame = 0, result = 0;  // textures
  GLsync drawn = nullptr;
  cl_ulong sum = 0;  // the answer
};

class Route {
 public:
  Route(int width, int height)
      : width_(width), height_(height), bytes_(size_t{4} * width * height) {
    for (Slot& slot : slots) {
      for (GLuint* texture : {&slot.frame, &slot.result}) {
        glCreateTextures(GL_TEXTURE_2D, 1, texture);
        glTextureStorage2D(*texture, 1, GL_RGBA8, width, height);
      }
    }
    const char* source = kDiff;
    program_ = clCreateProgramWithSource(context_, 1, &source, nullptr, CHECKED);
    CHECK(clBuildProgram(program_, 1, &device_, "", nullptr, nullptr));
    diff_ = clCreateKernel(program_, "diff", CHECKED);
    nothing_ = clCreateKernel(program_, "nothing", CHECKED);
    std::vector<cl_uchar> pixels(bytes_);
    for (size_t i = 0; i < bytes_; ++i) pixels[i] = drawn_byte(i, kCycle);
    frame_ = clCreateBuffer(context_, CL_MEM_READ_ONLY, bytes_, nullptr, CHECKED);
    reference_ = clCreateBuffer(context_, CL_MEM_COPY_HOST_PTR, bytes_, pixels.data(), CHECKED);
    out_ = clCreateBuffer(context_, CL_MEM_WRITE_ONLY, bytes_, nullptr, CHECKED);
    rows_ = clCreateBuffer(context_, CL_MEM_WRITE_ONLY, sum_bytes_, nullptr, CHECKED);
    const cl_mem arguments[] = {frame_, reference_, out_, rows_};
    for (int i = 0; i < 4; ++i) CHECK(clSetKernelArg(diff_, i, sizeof(cl_mem), &arguments[i]));
    CHECK(clSetKernelArg(diff_, 4, sizeof width, &width));
    // The answer is read into pinned memory, which the GPU reaches without a staging copy.
    pinned_ = clCreateBuffer(context_, CL_MEM_ALLOC_HOST_PTR, sum_bytes_, nullptr, CHECKED);
    answer_ = static_cast<cl_uint*>(clEnqueueMapBuffer(queue_, pinned_, CL_TRUE, CL_MAP_WRITE, 0,
                                                       sum_bytes_, 0, nullptr, nullptr, CHECKED));
    glFinish();  // another context sees an object only once the commands that made it are complete
  }

  // On the second thread, once the frame is drawn. It takes one frame at a time, so only the
  // textures need a ring.
  void process(Slot& slot, bool back, bool flat_out) {
    glBindTexture(GL_TEXTURE_2D, slot.frame);  // only a new binding shows another context's writes
    glBindBuffer(GL_PIXEL_PACK_BUFFER, down_.pbo);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, down_.in_gl());
    GLsync written = place_fence();
    // A copy engine does the readback, so an empty kernel can switch the GPU to OpenCL meanwhile.
    // Flat out, a waiting kernel would hold GL up, so there is none, and the write blocks.
    const size_t one = 1, group = 128, items = group * height_;
    if (!flat_out) {
      CHECK(clEnqueueNDRangeKernel(side_, nothing_, 1, nullptr, &one, &one, 0, nullptr, nullptr));
      CHECK(clFlush(side_));
    }
    await_fence(written);
    CHECK(
        clEnqueueWriteBuffer(queue_, frame_, flat_out, 0, bytes_, down_.host, 0, nullptr, nullptr));
    CHECK(clEnqueueNDRangeKernel(queue_, diff_, 1, nullptr, &items, &group, 0, nullptr, nullptr));
    CHECK(clEnqueueReadBuffer(queue_, rows_, CL_TRUE, 0, sum_bytes_, answer_, 0, nullptr, nullptr));
    slot.sum = std::accumulate(answer_, answer_ + height_, cl_ulong{0});
    if (!back) return;
    CHECK(clEnqueueReadBuffer(queue_, out_, CL_TRUE, 0, bytes_, up_.host, 0, nullptr, nullptr));
    glBindTexture(GL_TEXTURE_2D, slot.result);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, up_.pbo);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE,
                    up_.in_gl());
    await_fence(place_fence());
  }

  void release() {
    CHECK(clEnqueueUnmapMemObject(queue_, pinned_, answer_, 0, nullptr, nullptr));
    for (SharedPages* pages : {&down_, &up_}) pages->release();
    CHECK(clFinish(side_));
    for (cl_kernel kernel : {diff_, nothing_}) CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program_));
    for (cl_mem each : {frame_, reference_, out_, rows_, pinned_}) CHECK(clReleaseMemObject(each));
    for (cl_command_queue each : {queue_, side_}) CHECK(clReleaseCommandQueue(each));
    CHECK(clReleaseContext(context_));
  }

  Slot slots[kDepth];

 private:
  int width_, height_;
  size_t bytes_, sum_bytes_ = sizeof(cl_uint) * height_;
  cl_device_id device_ = find_device();
  cl_context context_ = clCreateContext(nullptr, 1, &device_, nullptr, nullptr, CHECKED);
  cl_command_queue queue_ = clCreateCommandQueue(context_, device_, 0, CHECKED);
  cl_command_queue side_ = clCreateCommandQueue(context_, device_, 0, CHECKED);
  SharedPages down_{context_, queue_, bytes_}, up_{context_, queue_, bytes_};
  cl_program program_;
  cl_kernel diff_, nothing_;
  cl_mem frame_, reference_, out_, rows_, pinned_;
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
      if (trip != kNone) route.process(slot, trip == kThereAndBack, period.count() == 0);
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
