// The layer refuses what the extension forbids, and what its options rule out.
#include <gtest/gtest.h>

#include <array>
#include <csignal>

#include "tests/unit/layer/rig.hpp"

namespace glclbench::layer_test {
namespace {

GLuint small_texture(Texels texels = {}) { return make_texture(4, 4, pattern(64).data(), texels); }

TEST(Rules, ContextNeedsTheCurrentGlContext) {
  isolated([] {
    Rig rig;
    cl_int error = CL_SUCCESS;
    rig.properties[2] = CL_GLX_DISPLAY_KHR;
    clCreateContext(rig.properties.data(), 1, &rig.device, nullptr, nullptr, &error);
    EXPECT_EQ(error, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);

    cl_mem image = rig.share(small_texture());
    rig.context = clCreateContext(nullptr, 1, &rig.device, nullptr, nullptr, nullptr);
    rig.queue = clCreateCommandQueue(rig.context, rig.device, 0, nullptr);
    EXPECT_EQ(rig.share_error(small_texture()), CL_INVALID_CONTEXT);
    EXPECT_EQ(rig.acquire(image), CL_INVALID_CONTEXT);
  });
}

TEST(Rules, TextureMustBeCompleteAndOfItsTarget) {
  isolated([] {
    const Rig rig("no-rgb8");
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    EXPECT_EQ(rig.share_error(texture), CL_INVALID_GL_OBJECT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    EXPECT_EQ(rig.share_error(texture), CL_INVALID_GL_OBJECT);
    glGenerateMipmap(GL_TEXTURE_2D);
    EXPECT_EQ(rig.share_error(texture), CL_SUCCESS);
    EXPECT_EQ(rig.share_error(texture, GL_TEXTURE_3D), CL_INVALID_GL_OBJECT);
    EXPECT_EQ(rig.share_error(texture, GL_ARRAY_BUFFER), CL_INVALID_VALUE);
    EXPECT_EQ(rig.share_error(texture + 100), CL_INVALID_GL_OBJECT);
    EXPECT_EQ(rig.share_error(small_texture({GL_RGB10_A2})), CL_INVALID_GL_OBJECT);
    EXPECT_EQ(rig.share_error(small_texture({GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT})),
              CL_INVALID_GL_OBJECT);
    EXPECT_EQ(rig.share_error(small_texture({GL_R32UI, GL_RED_INTEGER})), CL_INVALID_GL_OBJECT);
    EXPECT_EQ(rig.share_error(small_texture({GL_RGB8})), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
  });
}

TEST(Rules, UseNeedsAcquire) {
  isolated([] {
    const Rig rig;
    cl_mem image = rig.share(small_texture());
    const std::array<size_t, 3> origin{};
    const std::array<size_t, 3> region{4, 4, 1};
    const auto expect_uses = [&](cl_int expected) {
      std::vector<float> values;
      Bytes bytes(64);
      EXPECT_EQ(rig.sample(image, values), expected);
      EXPECT_EQ(clEnqueueCopyImageToBuffer(rig.queue, image, rig.buffer(64), origin.data(),
                                           region.data(), 0, 0, nullptr, nullptr),
                expected);
      EXPECT_EQ(clEnqueueReadImage(rig.queue, image, CL_TRUE, origin.data(), region.data(), 0, 0,
                                   bytes.data(), 0, nullptr, nullptr),
                expected);
      EXPECT_EQ(rig.release(image), expected);
    };
    expect_uses(CL_INVALID_OPERATION);
    EXPECT_EQ(rig.acquire(image), CL_SUCCESS);
    EXPECT_EQ(rig.acquire(image), CL_INVALID_OPERATION);
    expect_uses(CL_SUCCESS);
    expect_uses(CL_INVALID_OPERATION);
    EXPECT_EQ(rig.acquire(rig.buffer(64)), CL_INVALID_GL_OBJECT);
  });
}

TEST(Rules, TextureMustOutliveItsImage) {
  const auto delete_first = [] {
    const Rig rig;
    const GLuint texture = small_texture();
    cl_mem image = rig.share(texture);
    glDeleteTextures(1, &texture);
    clReleaseMemObject(image);
  };
  EXPECT_EXIT(delete_first(), testing::KilledBySignal(SIGABRT), "rgba8 4x4 was deleted before");
}

TEST(Options, GlxOnlyRefusesEgl) {
  isolated([] {
    const Rig rig("glx-only");
    EXPECT_EQ(rig.context_error, CL_INVALID_OPERATION);
    EXPECT_EQ(rig.context_info()(rig.properties.data(), CL_DEVICES_FOR_GL_CONTEXT_KHR, 0, nullptr,
                                 nullptr),
              CL_INVALID_OPERATION);
  });
}

TEST(Options, LimitsAreReportedAndEnforced) {
  isolated([] {
    const Rig rig("max-alloc=1000,max-image=8,free-memory=100");
    cl_ulong bytes = 0;
    size_t side = 0;
    clGetDeviceInfo(rig.device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(bytes), &bytes, nullptr);
    clGetDeviceInfo(rig.device, CL_DEVICE_IMAGE2D_MAX_HEIGHT, sizeof(side), &side, nullptr);
    EXPECT_EQ(bytes, 1000);
    EXPECT_EQ(side, 8);

    const auto buffer_error = [&](size_t size) {
      cl_int error = CL_SUCCESS;
      clCreateBuffer(rig.context, CL_MEM_READ_WRITE, size, nullptr, &error);
      return error;
    };
    EXPECT_EQ(buffer_error(100), CL_SUCCESS);
    EXPECT_EQ(buffer_error(101), CL_MEM_OBJECT_ALLOCATION_FAILURE);
    EXPECT_EQ(buffer_error(1001), CL_INVALID_BUFFER_SIZE);
    const Bytes pixels = pattern(256);
    EXPECT_EQ(rig.share_error(make_texture(8, 1, pixels.data())), CL_SUCCESS);
    EXPECT_EQ(rig.share_error(make_texture(9, 1, pixels.data())), CL_INVALID_IMAGE_SIZE);
    EXPECT_EQ(rig.share_error(make_texture(8, 8, pixels.data())), CL_MEM_OBJECT_ALLOCATION_FAILURE);
  });
}

TEST(Options, MistakesAbort) {
  EXPECT_DEATH(Rig("bgr"), "unknown option 'bgr'");
  EXPECT_DEATH(Rig("max-alloc=1k"), "'max-alloc=1k' needs a whole number");
  EXPECT_DEATH(Rig("", "crush"), "unknown fault 'crush'");
  EXPECT_DEATH(Rig("", "crash,format=rgba"), "unknown 'format=rgba'");
  EXPECT_DEATH(Rig("", "drop-write,width=4"), "does not take 'width=4'");
}

}  // namespace
}  // namespace glclbench::layer_test
