// glclbench's abs-diff on drawn rgba8 frames, through CUDA's GL interop, on the same three clocks.
// It checks every frame's answer and each run's last output, and prints JSON for scripts/ratios.py
// --cuda.
//     nvcc -O2 -std=c++17 peer.cu -o cuda_peer -lglfw -lGL
// Exit: 0 right pixels, 1 wrong, 2 a call failed, 77 no display or no CUDA on GL's device.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>
#include <cuda_gl_interop.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <thread>
#include <vector>

using Clock = std::chrono::steady_clock;
using Times = std::vector<double>;
constexpr int kDepth = 3, kRepetitions = 3;
constexpr int kCycle = 5;  // frames 0 to 4 are drawn in turn, and frame 5 is the reference
constexpr double kRenderingUs = 4000;
constexpr std::chrono::nanoseconds kPeriod{1'000'000'000 / 60};

void require(bool met, const char* otherwise, int status) {
  if (met) return;
  std::fprintf(stderr, "%s\n", otherwise);
  std::exit(status);
}
void check(cudaError_t code) { require(code == cudaSuccess, cudaGetErrorString(code), 2); }

double us_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

double median(Times us) {
  std::sort(us.begin(), us.end());
  return (us[us.size() / 2] + us[(us.size() - 1) / 2]) / 2;
}

GLsync place_fence() {
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  glFlush();
  return fence;
}

void await_fence(GLsync fence) {
  require(glClientWaitSync(fence, 0, GL_TIMEOUT_IGNORED) != GL_WAIT_FAILED, "a fence failed", 2);
  glDeleteSync(fence);
}

// The work: an image of differences, their sum and maximum, and the number of changed pixels.

struct Tally {
  unsigned long long sum;
  unsigned most, changed;
};
constexpr int kThreads = 256;

// A thread takes four pixels at a time. The blocks' tallies go straight to pinned host memory.
__global__ void abs_diff(cudaTextureObject_t frame, const uint4* reference, uint4* output,
                         int columns, int runs, Tally* tallies) {
  unsigned sum = 0, peaks = 0, changed = 0;
  const auto difference = [&](int x, int y, unsigned other) {
    const uchar4 pixel = tex2D<uchar4>(frame, x, y);
    const unsigned d = __vabsdiffu4(reinterpret_cast<const unsigned&>(pixel), other);
    sum += __vsadu4(d, 0);
    peaks = __vmaxu4(peaks, d);
    changed += d != 0;
    return d;
  };
#pragma unroll 2
  for (int run = blockIdx.x * kThreads + threadIdx.x; run < runs; run += gridDim.x * kThreads) {
    const int x = run % columns * 4, y = run / columns;
    const uint4 other = reference[run];
    output[run] = {difference(x, y, other.x), difference(x + 1, y, other.y),
                   difference(x + 2, y, other.z), difference(x + 3, y, other.w)};
  }
  unsigned most = max(max(peaks & 255, peaks >> 8 & 255), max(peaks >> 16 & 255, peaks >> 24));
  for (int lanes = 16; lanes > 0; lanes /= 2) {
    sum += __shfl_down_sync(~0U, sum, lanes);
    changed += __shfl_down_sync(~0U, changed, lanes);
    most = max(most, __shfl_down_sync(~0U, most, lanes));
  }
  __shared__ Tally warps[kThreads / 32];
  if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = {sum, most, changed};
  __syncthreads();
  if (threadIdx.x != 0) return;
  Tally all{};
  for (const Tally& warp : warps) {
    all = {all.sum + warp.sum, max(all.most, warp.most), all.changed + warp.changed};
  }
  tallies[blockIdx.x] = all;
}

// GL's side: the frames, and a load that fills their time.

constexpr const char* kVertex = R"(#version 450
  void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); })";
constexpr const char* kFragment = R"(#version 450
  layout(location = 0) uniform uvec2 width_and_frame;
  out vec4 colour;
  void main() {
    uint index = uint(gl_FragCoord.y) * width_and_frame.x + uint(gl_FragCoord.x);
    colour = unpackUnorm4x8((index + 1) * (width_and_frame.y + 1) * 2654435761u);
  })";
constexpr const char* kLoad = R"(#version 450
  layout(local_size_x = 256) in;
  layout(location = 0) uniform uint steps;
  layout(binding = 0) buffer Counter { uint ticks; };
  void main() {
    uint h = gl_GlobalInvocationID.x | 1u;
    for (uint i = 0; i < steps; ++i) h = (h ^ h >> 15) * 2654435761u + i;
    if (h == steps + 1) ++ticks;
  })";

unsigned drawn_pixel(unsigned index, unsigned frame) {
  return (index + 1) * (frame + 1) * 2654435761U;
}

GLuint new_framebuffer(int width, int height, GLuint& texture) {
  GLuint framebuffer = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorage2D(texture, 1, GL_RGBA8, width, height);
  glCreateFramebuffers(1, &framebuffer);
  glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
  return framebuffer;
}

class Renderer {
 public:
  Renderer(int width, int height) : width_(width) {
    for (const auto& [stage, source] :
         {std::pair(GL_VERTEX_SHADER, kVertex), {GL_FRAGMENT_SHADER, kFragment}}) {
      const GLuint shader = glCreateShader(stage);
      glShaderSource(shader, 1, &source, nullptr);
      glCompileShader(shader);
      glAttachShader(draw_, shader);
    }
    glLinkProgram(draw_);
    GLuint vertices = 0, counter = 0, texture = 0;
    glCreateVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glCreateBuffers(1, &counter);
    glNamedBufferStorage(counter, sizeof(GLuint), nullptr, 0);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, counter);
    glViewport(0, 0, width, height);
    for (GLuint& framebuffer : unshared) framebuffer = new_framebuffer(width, height, texture);
    for (int round = 0; round < 24; ++round) {
      const Clock::time_point start = Clock::now();
      render(unshared[0], 0);
      glFinish();
      groups_ = std::max(1.0, groups_ * std::min(kRenderingUs / us_since(start), 8.0));
    }
  }

  void draw(GLuint framebuffer, int n) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glUseProgram(draw_);
    glUniform2ui(0, width_, n % kCycle);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }
  void render(GLuint framebuffer, int n) const {
    dispatch(1024, static_cast<int>(groups_));
    draw(framebuffer, n);
  }
  // By default a trivial one, which runs once the GPU is GL's again.
  void dispatch(int steps = 0, int groups = 1) const {
    glUseProgram(load_);
    glUniform1ui(0, steps);
    for (; groups > 0; groups -= 65535) glDispatchCompute(std::min(groups, 65535), 1, 1);
  }

  std::array<GLuint, kDepth> unshared{};  // for the frames without CUDA

 private:
  int width_;
  GLuint draw_ = glCreateProgram(), load_ = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &kLoad);
  double groups_ = 16;
};

// CUDA's side: a ring of registered textures. Frame n has slot n % kDepth.
class Interop {
 public:
  Interop(int width, int height) : width_(width), pixels_(width * height) {
    std::vector<unsigned> reference(pixels_);
    for (int i = 0; i < pixels_; ++i) reference[i] = drawn_pixel(i, kCycle);
    check(cudaMalloc(&reference_, 4 * reference.size()));
    check(cudaMemcpy(reference_, reference.data(), 4 * reference.size(), cudaMemcpyHostToDevice));
    for (int n = 0; n < kCycle; ++n) {
      for (int i = 0; i < pixels_; ++i) right_difference(i, n, right_[n]);
    }
    check(cudaDeviceGetAttribute(&blocks_, cudaDevAttrMultiProcessorCount, 0));
    blocks_ *= 8;
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
    for (int i = 0; i < kDepth; ++i) {
      GLuint texture = 0;
      slots_[i].framebuffer = new_framebuffer(width, height, texture);
      check(cudaGraphicsGLRegisterImage(&resources_[i], texture, GL_TEXTURE_2D,
                                        cudaGraphicsRegisterFlagsReadOnly));
      check(cudaMalloc(&slots_[i].output, 4 * reference.size()));
      check(cudaMallocHost(&slots_[i].tallies, blocks_ * sizeof(Tally)));
      check(cudaEventCreateWithFlags(&slots_[i].answered, cudaEventDisableTiming));
    }
  }

  GLuint framebuffer(int n) const { return slots_[n % kDepth].framebuffer; }

  // One map and one unmap. They order GL's work and CUDA's on the GPU, without the host.
  void hand_over(int first, int count) {
    cudaGraphicsResource_t* resources = &resources_[first % kDepth];
    check(cudaGraphicsMapResources(count, resources, stream_));
    for (int i = 0; i < count; ++i) {
      Slot& slot = slots_[(first + i) % kDepth];
      abs_diff<<<blocks_, kThreads, 0, stream_>>>(texture_of(slot, resources[i]), reference_,
                                                  slot.output, width_ / 4, pixels_ / 4,
                                                  slot.tallies);
      check(cudaEventRecord(slot.answered, stream_));
    }
    check(cudaGraphicsUnmapResources(count, resources, stream_));
  }

  void await_answer(int n) const {
    const Slot& slot = slots_[n % kDepth];
    check(cudaEventSynchronize(slot.answered));
    Tally all{};
    for (const Tally* block = slot.tallies; block < slot.tallies + blocks_; ++block) {
      all = {all.sum + block->sum, std::max(all.most, block->most), all.changed + block->changed};
    }
    const Tally& right = right_[n % kCycle];
    require(all.sum == right.sum && all.most == right.most && all.changed == right.changed,
            "WRONG answer", 1);
  }

  void check_output(int n) const {
    std::vector<unsigned> output(pixels_);
    check(cudaMemcpy(output.data(), slots_[n % kDepth].output, 4 * output.size(),
                     cudaMemcpyDeviceToHost));
    Tally unused{};
    for (int i = 0; i < pixels_; ++i) {
      require(output[i] == right_difference(i, n % kCycle, unused), "WRONG pixels", 1);
    }
    require(glGetError() == GL_NO_ERROR, "a GL call failed", 2);
  }

 private:
  struct Slot {
    GLuint framebuffer;
    cudaArray_t array;
    cudaTextureObject_t texture;
    uint4* output;
    Tally* tallies;
    cudaEvent_t answered;
  };

  static unsigned right_difference(int index, int frame, Tally& tally) {
    const unsigned a = drawn_pixel(index, frame), b = drawn_pixel(index, kCycle);
    unsigned word = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      const unsigned d = std::abs(int(a >> shift & 255) - int(b >> shift & 255));
      word |= d << shift;
      tally.sum += d;
      tally.most = std::max(tally.most, d);
    }
    tally.changed += word != 0;
    return word;
  }

  // Each map may give another array, though in practice it gives the same.
  static cudaTextureObject_t texture_of(Slot& slot, cudaGraphicsResource_t resource) {
    cudaResourceDesc source{cudaResourceTypeArray};
    check(cudaGraphicsSubResourceGetMappedArray(&source.res.array.array, resource, 0, 0));
    if (source.res.array.array == slot.array) return slot.texture;
    if (slot.array != nullptr) check(cudaDestroyTextureObject(slot.texture));
    slot.array = source.res.array.array;
    const cudaTextureDesc texels{{cudaAddressModeClamp, cudaAddressModeClamp}};
    check(cudaCreateTextureObject(&slot.texture, &source, &texels, nullptr));
    return slot.texture;
  }

  int width_, pixels_, blocks_ = 0;
  uint4* reference_ = nullptr;
  cudaStream_t stream_ = nullptr;
  std::array<Tally, kCycle> right_{};
  std::array<Slot, kDepth> slots_{};
  std::array<cudaGraphicsResource_t, kDepth> resources_{};
};

// The clocks. A run without `cuda` is the rendering alone.

struct Figure {
  double us = 0, cost_us = 0, held_us = 0;
};

Figure latency(const Renderer& gl, Interop& cuda, int frames) {
  Times us;
  for (int n = 0; n < frames; ++n) {
    gl.draw(cuda.framebuffer(0), kDepth * n);
    glFinish();
    const Clock::time_point start = Clock::now();
    cuda.hand_over(0, 1);
    cuda.await_answer(kDepth * n);
    gl.dispatch();
    glFinish();
    us.push_back(us_since(start));
  }
  cuda.check_output(kDepth * (frames - 1));
  return {median(us), median(us)};
}

// Elapsed time over frames, from one full ring to another. With `lag`, a frame is handed over only
// after the next one's rendering has been issued.
double frame_us(const Renderer& gl, Interop* cuda, int batch, int lag, int frames) {
  constexpr int kWarmUp = 4 * kDepth;
  std::array<GLsync, kDepth> fences{};
  Clock::time_point start;
  int handed = 0, collected = 0, n = 0;
  const auto collect = [&] {
    cuda != nullptr ? cuda->await_answer(collected) : await_fence(fences[collected % kDepth]);
    ++collected;
  };
  for (; n < kWarmUp + frames; ++n) {
    if (n == kWarmUp) start = Clock::now();
    gl.render(cuda != nullptr ? cuda->framebuffer(n) : gl.unshared[n % kDepth], n);
    cuda != nullptr ? glFlush() : void(fences[n % kDepth] = place_fence());
    for (; cuda != nullptr && handed + batch + lag <= n + 1; handed += batch) {
      cuda->hand_over(handed, batch);
    }
    if (n + 1 - collected == kDepth) collect();
  }
  const double us = us_since(start) / frames;
  for (; cuda != nullptr && handed < n; ++handed) cuda->hand_over(handed, 1);
  while (collected < n) collect();
  glFinish();
  if (cuda != nullptr) cuda->check_output(n - 1);
  return us;
}

Figure throughput(const Renderer& gl, Interop& cuda, int batch, int lag, int frames) {
  const double us = frame_us(gl, &cuda, batch, lag, frames);
  return {us, us - frame_us(gl, nullptr, 1, 0, frames / 2)};
}

// A second thread stamps each answer. With `wake`, a dispatch then brings the GPU back to GL. As in
// glclbench, both threads poll, frames with and without CUDA take turns whose first frame does not
// count, and a difference in the rendering's own calls counts only as far as it is certain.
Figure paced(const Renderer& gl, Interop& cuda, GLFWwindow* second, bool wake, int frames) {
  constexpr int kWith = 6, kTurns = kWith + 4;
  const int all = frames / (kWith - 1) * kTurns;
  const auto with_cuda = [](int n) { return n % kTurns < kWith; };
  Times us(all), calls_us(all), held_us(all);
  std::atomic<int> issued = 0, answered = -1;
  GLsync drawn = nullptr;
  Clock::time_point tick;
  std::thread watcher([&] {
    glfwMakeContextCurrent(second);
    for (answered = 0; answered < all; ++answered) {
      while (issued == answered) std::this_thread::yield();
      with_cuda(answered) ? cuda.await_answer(answered) : await_fence(drawn);
      us[answered] = us_since(tick);
    }
    glfwMakeContextCurrent(nullptr);
  });
  while (answered < 0) std::this_thread::yield();
  for (int n = 0; n < all; ++n) {
    tick = std::max(tick + kPeriod, Clock::now());
    while (Clock::now() < tick) std::this_thread::yield();
    gl.render(with_cuda(n) ? cuda.framebuffer(n) : gl.unshared[n % kDepth], n);
    glFlush();
    calls_us[n] = us_since(tick);
    with_cuda(n) ? cuda.hand_over(n, 1) : void(drawn = place_fence());
    held_us[n] = us_since(tick) - calls_us[n];
    ++issued;
    while (answered == n) std::this_thread::yield();
    if (!wake || !with_cuda(n)) continue;
    const Clock::time_point start = Clock::now();
    gl.dispatch();
    glFlush();
    held_us[n] += us_since(start);
  }
  watcher.join();
  glFinish();
  cuda.check_output(all - kTurns + kWith - 1);

  Times counted_us, counted_held_us, in_calls_us, after_calls_us;
  for (int first = 0; first < all; first += kTurns) {
    for (int n = first + 1; n < first + kWith; ++n) {
      counted_us.push_back(us[n]);
      counted_held_us.push_back(held_us[n]);
      for (int bare = first + kWith + 1; bare < first + kTurns; ++bare) {
        in_calls_us.push_back(calls_us[n] - calls_us[bare]);
        after_calls_us.push_back(us[n] - us[bare] - in_calls_us.back());
      }
    }
  }
  std::sort(in_calls_us.begin(), in_calls_us.end());
  const double low = 0.5 - 1 / std::sqrt(frames);
  const double slowed_us = std::max(0.0, in_calls_us[low * in_calls_us.size()]);
  return {median(counted_us), median(after_calls_us) + slowed_us,
          median(counted_held_us) + slowed_us};
}

// The cases.

struct Way {
  const char* name;
  std::function<Figure(int frames)> run;
};

// Keeps the fastest way, and prints the medians of its repetitions.
void measure(const char* mode, std::array<int, 2> size, int batch, int frames,
             const std::vector<Way>& ways) {
  Times tried;
  for (const Way& way : ways) tried.push_back(way.run(frames / 3).cost_us);
  const Way& best = ways[std::min_element(tried.begin(), tried.end()) - tried.begin()];
  Times us, cost_us, held_us;
  for (int repetition = 0; repetition < kRepetitions; ++repetition) {
    const Figure figure = best.run(frames);
    us.push_back(figure.us);
    cost_us.push_back(figure.cost_us);
    held_us.push_back(figure.held_us);
  }
  static const char* separator = "";
  std::printf(R"(%s  {"mode": "%s", "width": %d, "height": %d, "batch": %d, "way": "%s",)"
              R"( "median_us": %.1f, "cost_us": %.1f, "held_us": %.1f})",
              separator, mode, size[0], size[1], batch, best.name, median(us), median(cost_us),
              median(held_us));
  separator = ",\n";
}

int main() {
  require(glfwInit(), "there is no display", 77);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwMakeContextCurrent(glfwCreateWindow(16, 16, "", nullptr, nullptr));
  require(glfwGetCurrentContext(), "there is no OpenGL 4.5", 77);
  GLFWwindow* second = glfwCreateWindow(16, 16, "", nullptr, glfwGetCurrentContext());
  unsigned count = 0;
  int device = -1;
  cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll);
  require(device == 0, "CUDA's first device is not GL's; set CUDA_VISIBLE_DEVICES", 77);
  check(cudaSetDeviceFlags(cudaDeviceScheduleSpin));

  std::printf("{\"device\": \"%s\", \"cases\": [\n", glGetString(GL_RENDERER));
  for (const std::array<int, 2> size : {std::array{1920, 1080}, {3840, 2160}, {4096, 4096}}) {
    const Renderer gl(size[0], size[1]);
    Interop cuda(size[0], size[1]);
    const auto idle = [&](int frames) { return latency(gl, cuda, frames); };
    measure("latency", size, 1, 201, {{"map", idle}});
    if (size[1] == 4096) break;
    const auto flat_out = [&](int batch, int lag) {
      return [&, batch, lag](int frames) { return throughput(gl, cuda, batch, lag, frames); };
    };
    measure("throughput", size, 1, 90, {{"map", flat_out(1, 0)}, {"lag", flat_out(1, 1)}});
    measure("throughput", size, kDepth, 90, {{"map", flat_out(kDepth, 0)}});
    const auto ticking = [&](bool wake) {
      return [&, wake](int frames) { return paced(gl, cuda, second, wake, frames); };
    };
    measure("paced", size, 1, 30, {{"map", ticking(false)}, {"wake", ticking(true)}});
  }
  std::puts("\n]}");
}
