// The layer delivers the pixels that a real driver would.
#include <gmock/gmock.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <numeric>

#include "gpu/half.hpp"
#include "tests/unit/layer/rig.hpp"

namespace glclbench::layer_test {
namespace {

using testing::HasSubstr;
using testing::NanSensitiveFloatNear;
using testing::Not;
using testing::Pointwise;

template <typename T>
Bytes bytes_of(const std::vector<T>& values) {
  Bytes bytes(values.size() * sizeof(T));
  std::memcpy(bytes.data(), values.data(), bytes.size());
  return bytes;
}

// Picks channels from each pixel; -1 is an opaque alpha and -2 a zero.
Bytes rearranged(const Bytes& pixels, std::size_t channels, const std::vector<int>& picks) {
  Bytes result;
  for (std::size_t at = 0; at < pixels.size(); at += channels) {
    for (const int pick : picks) result.push_back(pick >= 0 ? pixels[at + pick] : 255 * (pick + 2));
  }
  return result;
}

template <typename T>
std::vector<float> normalized(const std::vector<T>& values) {
  std::vector<float> result(values.begin(), values.end());
  for (float& value : result) value /= std::numeric_limits<T>::max();
  return result;
}

void expect_arrives(const Rig& rig, GLuint texture, cl_image_format format, const Bytes& stored,
                    const std::vector<float>& sampled, float tolerance = 2e-7F) {
  cl_mem image = rig.share(texture);
  cl_image_format actual{};
  clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof(actual), &actual, nullptr);
  EXPECT_EQ(actual.image_channel_order, format.image_channel_order);
  EXPECT_EQ(actual.image_channel_data_type, format.image_channel_data_type);
  ASSERT_EQ(rig.acquire(image), CL_SUCCESS);
  EXPECT_EQ(rig.read_image(image), stored);
  EXPECT_EQ(rig.copy_image(image), stored);
  std::vector<float> values;
  ASSERT_EQ(rig.sample(image, values), CL_SUCCESS);
  EXPECT_THAT(values, Pointwise(NanSensitiveFloatNear(tolerance), sampled));
  EXPECT_EQ(rig.release(image), CL_SUCCESS);
  EXPECT_EQ(clReleaseMemObject(image), CL_SUCCESS);
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

void expect_eight_bit_formats(const Rig& rig, cl_channel_order order, const std::vector<int>& map) {
  const Bytes rgba = pattern(5 * 3 * 4);
  for (const GLenum internal : {GL_RGBA8, GL_SRGB8_ALPHA8}) {
    expect_arrives(rig, make_texture(5, 3, rgba.data(), {internal}), {order, CL_UNORM_INT8},
                   rearranged(rgba, 4, map), normalized(rgba));
  }
  const Bytes rgb = pattern(5 * 3 * 3);
  const Bytes opaque = rearranged(rgb, 3, {0, 1, 2, -1});
  expect_arrives(rig, make_texture(5, 3, rgb.data(), {GL_RGB8, GL_RGB}), {order, CL_UNORM_INT8},
                 rearranged(opaque, 4, map), normalized(opaque));
  const Bytes red = pattern(5 * 3);
  expect_arrives(rig, make_texture(5, 3, red.data(), {GL_R8, GL_RED}), {CL_R, CL_UNORM_INT8}, red,
                 normalized(rearranged(red, 1, {0, -2, -2, -1})));
}

TEST(Sharing, EightBitFormats) {
  isolated([] { expect_eight_bit_formats(Rig(), CL_RGBA, {0, 1, 2, 3}); });
}

TEST(Sharing, Bgra) {
  isolated([] { expect_eight_bit_formats(Rig("bgra"), CL_BGRA, {2, 1, 0, 3}); });
}

TEST(Sharing, UnderGlx) {
  if (std::getenv("DISPLAY") == nullptr) GTEST_SKIP() << "no display";
  isolated([] {
    expect_eight_bit_formats(Rig("glx-only", "", Window::kGlx), CL_RGBA, {0, 1, 2, 3});
  });
}

TEST(Sharing, SrgbDecodesInKernelsOnly) {
  isolated([] {
    const Rig rig("srgb");
    const Bytes pixel = {128, 10, 255, 128};
    expect_arrives(rig, make_texture(1, 1, pixel.data(), {GL_SRGB8_ALPHA8}),
                   {CL_sRGBA, CL_UNORM_INT8}, pixel, {0.2158605F, 0.0030353F, 1, 0.5019608F});
  });
}

TEST(Sharing, WideFormats) {
  isolated([] {
    const Rig rig;
    std::vector<std::uint16_t> words(1 << 16);
    std::iota(words.begin(), words.end(), 0);
    expect_arrives(rig,
                   make_texture(128, 128, words.data(), {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT}),
                   {CL_RGBA, CL_UNORM_INT16}, bytes_of(words), normalized(words));

    std::vector<float> halves(words.size());
    std::transform(words.begin(), words.end(), halves.begin(), half_to_float);
    expect_arrives(rig, make_texture(128, 128, words.data(), {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT}),
                   {CL_RGBA, CL_HALF_FLOAT}, bytes_of(words), halves, 0);

    const std::vector<float> floats = {-3e38F, 0.1F, INFINITY, NAN, 1e-40F, 2, -7, 65505};
    expect_arrives(rig, make_texture(1, 2, floats.data(), {GL_RGBA32F, GL_RGBA, GL_FLOAT}),
                   {CL_RGBA, CL_FLOAT}, bytes_of(floats), floats, 0);
  });
}

TEST(Sharing, OneAndTwoChannels) {
  isolated([] {
    const Rig rig("bgra");
    const Bytes pairs = pattern(3 * 5 * 2);
    expect_arrives(rig, make_texture(3, 5, pairs.data(), {GL_RG8, GL_RG}), {CL_RG, CL_UNORM_INT8},
                   pairs, normalized(rearranged(pairs, 2, {0, 1, -2, -1})));
    const std::vector<std::uint16_t> word = {13107};
    expect_arrives(rig, make_texture(1, 1, word.data(), {GL_R16, GL_RED, GL_UNSIGNED_SHORT}),
                   {CL_R, CL_UNORM_INT16}, bytes_of(word), {0.2F, 0, 0, 1});
    const std::vector<float> real = {-2.5};
    expect_arrives(rig, make_texture(1, 1, real.data(), {GL_R32F, GL_RED, GL_FLOAT}),
                   {CL_R, CL_FLOAT}, bytes_of(real), {-2.5, 0, 0, 1});
  });
}

TEST(Sharing, BuffersAndEvents) {
  isolated([] {
    const Rig rig("gl-event");
    const Bytes content = pattern(1001);
    GLuint name = 0;
    glCreateBuffers(1, &name);
    glNamedBufferStorage(name, 1001, content.data(), 0);
    cl_mem buffer = clCreateFromGLBuffer(rig.context, CL_MEM_READ_ONLY, name, nullptr);

    EXPECT_THAT(rig.extensions(), HasSubstr(" cl_khr_gl_event "));
    const auto from_sync = reinterpret_cast<decltype(&clCreateEventFromGLsyncKHR)>(
        clGetExtensionFunctionAddressForPlatform(rig.platform, "clCreateEventFromGLsyncKHR"));
    cl_event drawn = from_sync(rig.context, glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), nullptr);
    cl_event acquired = nullptr;
    cl_event released = nullptr;
    ASSERT_EQ(clEnqueueAcquireGLObjects(rig.queue, 1, &buffer, 1, &drawn, &acquired), CL_SUCCESS);
    EXPECT_EQ(rig.read_buffer(buffer, content.size()), content);
    ASSERT_EQ(clEnqueueReleaseGLObjects(rig.queue, 1, &buffer, 0, nullptr, &released), CL_SUCCESS);
    for (cl_event event : {acquired, released}) {
      cl_ulong end = 0;
      EXPECT_EQ(clWaitForEvents(1, &event), CL_SUCCESS);
      EXPECT_EQ(
          clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof(end), &end, nullptr),
          CL_SUCCESS);
    }
  });
}

TEST(Sharing, LeavesGlStateAsFound) {
  isolated([] {
    const Rig rig;
    const Bytes pixels = pattern(5 * 3 * 4);
    cl_mem image = rig.share(make_texture(5, 3, pixels.data()));
    GLuint pack_buffer = 0;
    glCreateBuffers(1, &pack_buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 8);
    glPixelStorei(GL_PACK_ROW_LENGTH, 99);
    glEnable(GL_RGBA8);

    EXPECT_EQ(rig.fetch(image), pixels);
    const auto integer = [](GLenum name) {
      GLint value = 0;
      glGetIntegerv(name, &value);
      return value;
    };
    EXPECT_EQ(integer(GL_PIXEL_PACK_BUFFER_BINDING), pack_buffer);
    EXPECT_EQ(integer(GL_PACK_ALIGNMENT), 8);
    EXPECT_EQ(integer(GL_PACK_ROW_LENGTH), 99);
    EXPECT_EQ(glGetError(), GL_INVALID_ENUM);
  });
}

TEST(Sharing, IsListedAndNamesItsDevice) {
  isolated([] {
    const Rig rig;
    EXPECT_THAT(rig.extensions(), HasSubstr(" cl_khr_gl_sharing cl_glclbench_emulated"));
    cl_device_id device = nullptr;
    EXPECT_EQ(rig.context_info()(rig.properties.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
                                 sizeof(cl_device_id), &device, nullptr),
              CL_SUCCESS);
    EXPECT_EQ(device, rig.device);
  });
}

TEST(Sharing, WorksUnlistedAndLogs) {
  const std::string path = testing::TempDir() + "layer-" + std::to_string(getpid()) + ".log";
  isolated([&] {
    const Rig rig("unlisted,log=" + path);
    EXPECT_THAT(rig.extensions(), Not(HasSubstr("cl_khr_gl_")));
    EXPECT_THAT(rig.extensions(), HasSubstr("cl_glclbench_emulated"));
    const Bytes pixels = pattern(8);
    expect_arrives(rig, make_texture(2, 1, pixels.data()), {CL_RGBA, CL_UNORM_INT8}, pixels,
                   normalized(pixels));
  });
  std::string log;
  std::getline(std::ifstream(path), log, '\0');
  std::remove(path.c_str());
  EXPECT_EQ(log, "acquire rgba8 2x1\nkernel sample\nrelease rgba8 2x1\n");
}

}  // namespace
}  // namespace glclbench::layer_test
