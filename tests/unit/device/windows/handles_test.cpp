// An event stands in for the NT handle that a Vulkan driver would export.
#include "gpu/handles.hpp"

#include <gmock/gmock.h>

#include <bit>

#include "gpu/errors.hpp"
#include "platform/windows/win32.hpp"
// After windows.h.
#include <vulkan/vulkan_win32.h>

namespace glclbench {
namespace {

VkResult export_event(VkDevice /*device*/, const VkMemoryGetWin32HandleInfoKHR* request,
                      HANDLE* handle) {
  EXPECT_EQ(request->sType, VK_STRUCTURE_TYPE_MEMORY_GET_WIN32_HANDLE_INFO_KHR);
  EXPECT_EQ(request->handleType, VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_WIN32_BIT);
  if (request->memory == VK_NULL_HANDLE) return VK_ERROR_TOO_MANY_OBJECTS;
  *handle = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  return VK_SUCCESS;
}

PFN_vkVoidFunction memory_only(VkDevice /*device*/, const char* name) {
  const bool known = std::string_view(name) == "vkGetMemoryWin32HandleKHR";
  return known ? reinterpret_cast<PFN_vkVoidFunction>(export_event) : nullptr;
}

bool is_open(std::intptr_t handle) { return SetEvent(std::bit_cast<HANDLE>(handle)); }

TEST(Handles, OneExportServesEveryImportAndIsClosedLast) {
  Lend lend =
      lend_memory(memory_only, VK_NULL_HANDLE, std::bit_cast<VkDeviceMemory>(std::intptr_t{1}));
  std::intptr_t for_gl = 0, for_cl = 0;
  lend(HandleType::kOpaque, [&](std::intptr_t handle) { for_gl = handle; });
  const auto refusing = [&](std::intptr_t handle) {
    for_cl = handle;
    throw Unsupported("no");
  };
  EXPECT_THROW(lend(HandleType::kOpaque, refusing), Unsupported);
  EXPECT_EQ(for_gl, for_cl);
  EXPECT_TRUE(is_open(for_gl));
  lend = nullptr;
  EXPECT_FALSE(is_open(for_gl));
}

TEST(Handles, ADriverThatCannotExportIsUnsupported) {
  EXPECT_THAT([] { lend_memory(memory_only, VK_NULL_HANDLE, VK_NULL_HANDLE); },
              testing::ThrowsMessage<Unsupported>(testing::HasSubstr("TooManyObjects")));
  EXPECT_THAT([] { lend_semaphore(memory_only, VK_NULL_HANDLE, VK_NULL_HANDLE); },
              testing::ThrowsMessage<Unsupported>(
                  testing::HasSubstr("lacks vkGetSemaphoreWin32HandleKHR")));
}

}  // namespace
}  // namespace glclbench
