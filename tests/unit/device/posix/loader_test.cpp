#include <gtest/gtest.h>

#include <cstdlib>

#include "gpu/cl_devices.hpp"

namespace glclbench {
namespace {

// The loader that comes with CUDA does not find drivers in a folder of our own.
TEST(LoaderDeathTest, SeveralDriversAreAlsoNamedAsAList) {
  const auto load = [] {
    load_cl_drivers(std::vector<std::string>{"libfirst.so", "libsecond.so"});
    std::fputs(std::getenv("OCL_ICD_FILENAMES"), stderr);
    std::_Exit(0);
  };
  EXPECT_EXIT(load(), testing::ExitedWithCode(0), "libfirst.so:libsecond.so$");
}

}  // namespace
}  // namespace glclbench
