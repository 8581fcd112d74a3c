// PoCL's devices in the guise of GPUs.
#include <CL/cl_ext.h>
#include <gmock/gmock.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "tests/unit/layer/rig.hpp"

namespace glclbench::layer_test {
namespace {

Rig disguised(const std::string& gpu) {
  setenv("LAYER_TEST_PLATFORM", gpu == "iris" ? "Intel" : "AMD", 1);
  return Rig("gpus=" + gpu);
}

TEST(Gpus, RocmGivesOnlyItsTopology) {
  isolated([] {
    const Rig rig = disguised("radeon");
    std::array<char, 24> answer{};
    const auto ask = [&](cl_device_info name) {
      return clGetDeviceInfo(rig.device, name, answer.size(), answer.data(), nullptr);
    };
    EXPECT_EQ(ask(CL_DEVICE_UUID_KHR), CL_INVALID_VALUE);
    EXPECT_EQ(ask(CL_DEVICE_PCI_BUS_INFO_KHR), CL_INVALID_VALUE);
    EXPECT_EQ(ask(CL_DEVICE_NAME), CL_SUCCESS);
    EXPECT_STREQ(answer.data(), "gfx1030");
    EXPECT_THAT(rig.extensions(), testing::HasSubstr(" cl_amd_device_attribute_query "));
    constexpr cl_device_info kTopologyAmd = 0x4037;
    EXPECT_EQ(ask(kTopologyAmd), CL_SUCCESS);
    EXPECT_EQ(answer[21], 3);
    EXPECT_EQ(rig.context_error, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  });
}

TEST(Gpus, AGlMappingIsNoHostPointer) {
  const auto expect_refusal = [](const char* gpu, cl_int expected) {
    isolated([&] {
      const Rig rig = disguised(gpu);
      cl_context context = clCreateContext(nullptr, 1, &rig.device, nullptr, nullptr, nullptr);
      const auto wrap = [&](void* address) {
        cl_int error = CL_SUCCESS;
        clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 64, address, &error);
        return error;
      };
      constexpr GLbitfield kAccess = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT;
      GLuint buffer = 0;
      glCreateBuffers(1, &buffer);
      glNamedBufferStorage(buffer, 128, nullptr, kAccess);
      auto* mapping = static_cast<char*>(glMapNamedBufferRange(buffer, 0, 128, kAccess));
      Bytes ordinary(64);
      EXPECT_EQ(wrap(mapping + 64), expected);
      EXPECT_EQ(wrap(ordinary.data()), CL_SUCCESS);
    });
  };
  expect_refusal("radeon", CL_MEM_OBJECT_ALLOCATION_FAILURE);
  expect_refusal("iris", CL_OUT_OF_HOST_MEMORY);
}

TEST(Gpus, IntelCrashesOnAnotherDriversTexture) {
  const auto share = [] {
    const Rig rig = disguised("iris");
    return rig.share_error(make_texture(1, 1, pattern(4).data()));
  };
  EXPECT_EXIT(share(), testing::KilledBySignal(SIGSEGV), "");
}

}  // namespace
}  // namespace glclbench::layer_test
