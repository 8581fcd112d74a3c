// Each fault strikes where it is aimed, and nowhere else.
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "tests/unit/layer/rig.hpp"

namespace glclbench::layer_test {
namespace {

using testing::KilledBySignal;

Bytes counting(std::size_t size) {
  Bytes bytes;
  while (bytes.size() < size) bytes.push_back(bytes.size() + 1);
  return bytes;
}

cl_mem red_image(const Rig& rig, int width = 5) {
  return rig.share(make_texture(width, 2, counting(width * 2).data(), {GL_R8, GL_RED}));
}

void acquire_under(const char* fault) {
  const Rig rig("", fault);
  rig.acquire(red_image(rig));
}

TEST(Faults, DamagePixels) {
  const auto expect_red = [](const char* fault, const Bytes& expected) {
    isolated([&] {
      const Rig rig("", fault);
      EXPECT_EQ(rig.fetch(red_image(rig)), expected) << fault;
    });
  };
  expect_red("zeros", Bytes(10));
  expect_red("flipped", {6, 7, 8, 9, 10, 1, 2, 3, 4, 5});
  expect_red("tiled", {1, 2, 3, 4, 6, 7, 8, 9, 5, 10});
  isolated([] {
    const Rig rig("", "swapped");
    const GLuint texture =
        make_texture(1, 1, counting(8).data(), {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT});
    EXPECT_EQ(rig.fetch(rig.share(texture)), Bytes({5, 6, 3, 4, 1, 2, 7, 8}));
  });
}

TEST(Faults, StaleCountsPerObject) {
  isolated([] {
    const Rig rig("", "stale,after=1,count=1");
    for (int object = 0; object < 2; ++object) {
      const GLuint texture = make_texture(1, 1, pattern(4).data());
      cl_mem image = rig.share(texture);
      for (const unsigned frame : {1, 2, 3}) {
        glTextureSubImage2D(texture, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            pattern(4, frame).data());
        EXPECT_EQ(rig.fetch(image), pattern(4, frame == 2 ? 1 : frame));
      }
      clReleaseMemObject(image);
    }
  });
}

TEST(Faults, KeysSelect) {
  isolated([] {
    const Rig rig("", "error,format=r8,width=5");
    EXPECT_EQ(rig.acquire(red_image(rig)), CL_OUT_OF_RESOURCES);
    EXPECT_EQ(rig.acquire(red_image(rig, 6)), CL_SUCCESS);
    EXPECT_EQ(rig.acquire(rig.share(make_texture(5, 1, pattern(20).data()))), CL_SUCCESS);
  });
  isolated([] { EXPECT_EQ(Rig("", "context-9999,platform=opencl").context_error, -9999); });
  isolated([] { EXPECT_EQ(Rig("", "context-9999,platform=other").context_error, CL_SUCCESS); });
}

TEST(Faults, DropWriteCountsPerBuffer) {
  isolated([] {
    const Rig rig("", "drop-write,after=1,count=1");
    const std::vector<cl_mem> buffers = {rig.buffer(4), rig.buffer(4)};
    for (const unsigned frame : {1, 2, 3}) {
      const Bytes content = pattern(4, frame);
      for (cl_mem buffer : buffers) {
        cl_event event = nullptr;
        clEnqueueWriteBuffer(rig.queue, buffer, CL_FALSE, 0, 4, content.data(), 0, nullptr, &event);
        EXPECT_EQ(clWaitForEvents(1, &event), CL_SUCCESS);
        EXPECT_EQ(rig.read_buffer(buffer, 4), pattern(4, frame == 2 ? 1 : frame));
      }
    }
  });
}

// Sends the content through a mapping, and reads the buffer.
Bytes through_mapping(const Rig& rig, cl_mem buffer, const Bytes& content) {
  void* mapping = clEnqueueMapBuffer(rig.queue, buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0,
                                     content.size(), 0, nullptr, nullptr, nullptr);
  std::memcpy(mapping, content.data(), content.size());
  clEnqueueUnmapMemObject(rig.queue, buffer, mapping, 0, nullptr, nullptr);
  return rig.read_buffer(buffer, content.size());
}

void upload(const Rig& rig, cl_mem buffer, const Bytes& content) {
  clEnqueueWriteBuffer(rig.queue, buffer, CL_TRUE, 0, content.size(), content.data(), 0, nullptr,
                       nullptr);
}

TEST(Faults, DropWriteDropsAnUnmap) {
  isolated([] {
    const Rig rig("", "drop-write,after=1,count=1");
    cl_mem buffer = rig.buffer(8);
    for (const unsigned frame : {1, 2, 3}) {
      EXPECT_EQ(through_mapping(rig, buffer, pattern(8, frame)),
                pattern(8, frame == 2 ? 1 : frame));
    }
  });
}

TEST(Faults, EveryKindOfUploadLosesItsLastPixel) {
  isolated([] {
    const Rig rig("", "last-pixel,after=1");
    cl_mem written = rig.buffer(8);
    cl_mem mapped = rig.buffer(8);
    const GLuint texture = make_texture(2, 1, Bytes(8).data());
    cl_mem image = rig.share(texture);
    for (const std::uint8_t frame : {1, 2, 3}) {
      const Bytes content(8, frame);
      const Bytes expected = {frame, frame, frame, frame, 1, 1, 1, 1};
      upload(rig, written, content);
      EXPECT_EQ(rig.read_buffer(written, 8), expected);
      EXPECT_EQ(through_mapping(rig, mapped, content), expected);
      glTextureSubImage2D(texture, 0, 0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, content.data());
      EXPECT_EQ(rig.fetch(image), expected);
    }
  });
}

TEST(Faults, DropReadSparesSmallDownloads) {
  isolated([] {
    const Rig rig("", "drop-read,after=1,count=1,min-bytes=8");
    cl_mem read = rig.buffer(8);
    cl_mem mapped = rig.buffer(8);
    for (const std::uint8_t frame : {1, 2, 3}) {
      upload(rig, read, Bytes(8, frame));
      EXPECT_EQ(rig.read_buffer(read, 7), Bytes(7, frame));
      EXPECT_EQ(rig.read_buffer(read, 8), Bytes(8, frame == 2 ? 0 : frame));
      upload(rig, mapped, Bytes(8, frame));
      auto* seen = static_cast<std::uint8_t*>(clEnqueueMapBuffer(
          rig.queue, mapped, CL_TRUE, CL_MAP_READ, 0, 8, 0, nullptr, nullptr, nullptr));
      EXPECT_EQ(Bytes(seen, seen + 8), Bytes(8, frame == 2 ? 1 : frame));
      clEnqueueUnmapMemObject(rig.queue, mapped, seen, 0, nullptr, nullptr);
    }
  });
}

TEST(Faults, NoMemoryInOneProcessOfSeveral) {
  const std::string counter = testing::TempDir() + "layer-" + std::to_string(getpid()) + ".count";
  for (const int process : {1, 2, 3}) {
    isolated([&] {
      const Rig rig("", "no-memory,count=1,process=2,counter=" + counter);
      EXPECT_EQ(rig.buffer(4) == nullptr, process == 2);
      EXPECT_NE(rig.buffer(4), nullptr);
    });
  }
  std::remove(counter.c_str());
}

TEST(Faults, AHelperKeepsDescriptorsOpen) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const auto start = std::chrono::steady_clock::now();
  isolated([] { EXPECT_EQ(Rig("helper=1").context_error, CL_SUCCESS); });
  close(ends[1]);
  char byte = 0;
  EXPECT_EQ(read(ends[0], &byte, 1), 0);
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::seconds(1));
  close(ends[0]);
}

TEST(Faults, SlowWritesStillArrive) {
  isolated([] {
    const Rig rig("", "slow,us=50000");
    cl_mem buffer = rig.buffer(4);
    const auto start = std::chrono::steady_clock::now();
    clEnqueueWriteBuffer(rig.queue, buffer, CL_TRUE, 0, 4, pattern(4).data(), 0, nullptr, nullptr);
    EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(50));
    EXPECT_EQ(rig.read_buffer(buffer, 4), pattern(4));
  });
}

TEST(Faults, BrokenKernelWritesNothing) {
  isolated([] {
    const Rig rig("", "broken-kernel,format=r8");
    cl_mem image = red_image(rig);
    rig.acquire(image);
    std::vector<float> values;
    EXPECT_EQ(rig.sample(image, values), CL_SUCCESS);
    EXPECT_THAT(values, testing::Each(0));
  });
}

TEST(Faults, NullEntry) {
  isolated([] { EXPECT_EQ(Rig("", "null-entry").context_info(), nullptr); });
}

TEST(Faults, Crashes) {
  EXPECT_EXIT(acquire_under("crash"), KilledBySignal(SIGSEGV), "");
  EXPECT_EXIT(acquire_under("abort,say=last words"), KilledBySignal(SIGABRT), "last words");
  EXPECT_EXIT(Rig("", "crash-listing"), KilledBySignal(SIGSEGV), "");
}

TEST(Faults, CrashesWaitForTheLastReference) {
  const auto release_twice = [](const char* fault) {
    const Rig rig("", fault);
    cl_mem image = red_image(rig);
    clRetainMemObject(image);
    clRetainContext(rig.context);
    for (const char* step : {"first ", "last "}) {
      std::fputs(step, stderr);
      clReleaseMemObject(image);
      clReleaseContext(rig.context);
    }
  };
  EXPECT_EXIT(release_twice("crash-release"), KilledBySignal(SIGSEGV), "first last");
  EXPECT_EXIT(release_twice("crash-exit"), KilledBySignal(SIGSEGV), "first last");
}

TEST(Faults, Hangs) {
  const auto hang_then_time_out = [] {
    const Rig rig("", "hang");
    cl_mem image = red_image(rig);
    ualarm(200'000, 0);
    rig.acquire(image);
  };
  EXPECT_EXIT(hang_then_time_out(), KilledBySignal(SIGALRM), "");
  const auto list_again = [] {
    Rig rig("", "hang-listing,after=1");
    ualarm(200'000, 0);
    clGetDeviceIDs(rig.platform, CL_DEVICE_TYPE_ALL, 1, &rig.device, nullptr);
  };
  EXPECT_EXIT(list_again(), KilledBySignal(SIGALRM), "");
  const auto create_again = [] {
    const Rig rig("", "hang-context,after=1");
    ualarm(200'000, 0);
    clCreateContext(nullptr, 1, &rig.device, nullptr, nullptr, nullptr);
  };
  EXPECT_EXIT(create_again(), KilledBySignal(SIGALRM), "");
}

TEST(Faults, BabbleFillsAnyFile) {
  const auto babble_into_a_small_file = [] {
    const Rig rig("", "babble");
    cl_mem image = red_image(rig);
    const rlimit none{};
    const rlimit small{20'000, 20'000};
    setrlimit(RLIMIT_CORE, &none);
    setrlimit(RLIMIT_FSIZE, &small);
    std::signal(SIGXFSZ, SIG_DFL);
    rig.acquire(image);
  };
  EXPECT_EXIT(babble_into_a_small_file(), KilledBySignal(SIGXFSZ), "xxxx");
}

}  // namespace
}  // namespace glclbench::layer_test
