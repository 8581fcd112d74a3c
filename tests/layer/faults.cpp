#include "tests/layer/faults.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <csignal>
#include <cstdlib>
#include <vector>

#include "tests/layer/calls.hpp"

namespace glclbench::layer {
namespace {

cl_platform_id platform_of(cl_platform_id platform) { return platform; }

cl_platform_id platform_of(cl_device_id device) {
  return info<cl_platform_id>(next().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
}

cl_platform_id platform_of(cl_command_queue queue) {
  return platform_of(info<cl_device_id>(next().clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE));
}

cl_platform_id platform_of(cl_context context) {
  std::size_t size = 0;
  next().clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, nullptr, &size);
  std::vector<cl_device_id> devices(size / sizeof(cl_device_id));
  if (devices.empty()) return nullptr;
  next().clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices.data(), nullptr);
  return platform_of(devices.front());
}

// The version counts too, because only there does PoCL use its short name.
bool platform_matches(cl_platform_id platform, const std::string& part) {
  const std::string text = text_info(next().clGetPlatformInfo, platform, CL_PLATFORM_NAME) + '\n' +
                           text_info(next().clGetPlatformInfo, platform, CL_PLATFORM_VERSION);
  const auto same_letter = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  return std::search(text.begin(), text.end(), part.begin(), part.end(), same_letter) != text.end();
}

void swap_red_and_blue(const Shared& texture, std::span<std::byte> pixels) {
  const std::size_t channel = texture.format->pixel_bytes / 4;
  for (std::size_t at = 0; at < pixels.size(); at += texture.format->pixel_bytes) {
    std::swap_ranges(&pixels[at], &pixels[at + channel], &pixels[at + 2 * channel]);
  }
}

void flip(const Shared& texture, std::span<std::byte> pixels) {
  const std::size_t row = texture.width * texture.format->pixel_bytes;
  for (std::size_t y = 0; y < texture.height / 2; ++y) {
    std::swap_ranges(&pixels[y * row], &pixels[y * row] + row,
                     &pixels[(texture.height - 1 - y) * row]);
  }
}

// Stores the pixels tile after tile, as when a driver's own layout is mistaken for rows.
void tile(const Shared& texture, std::span<std::byte> pixels) {
  constexpr std::size_t kSide = 4;
  const std::size_t pixel = texture.format->pixel_bytes;
  const std::vector<std::byte> rows(pixels.begin(), pixels.end());
  std::byte* out = pixels.data();
  for (std::size_t top = 0; top < texture.height; top += kSide) {
    for (std::size_t left = 0; left < texture.width; left += kSide) {
      const std::size_t run = std::min(kSide, texture.width - left) * pixel;
      for (std::size_t y = top; y < std::min(top + kSide, texture.height); ++y) {
        out = std::copy_n(&rows[(y * texture.width + left) * pixel], run, out);
      }
    }
  }
}

}  // namespace

bool fault_selects(const Shared* shared) {
  const Fault& fault = state().fault;
  if (fault.format.empty() && fault.width == 0) return true;
  return shared != nullptr && shared->format &&
         (fault.format.empty() || fault.format == shared->format->name) &&
         (fault.width == 0 || fault.width == shared->width);
}

bool strikes(FaultKind kind, const Site& site) {
  const Fault& fault = state().fault;
  if (fault.kind != kind || !fault_selects(site.shared)) return false;
  if (!fault.platform.empty()) {
    cl_platform_id platform = std::visit([](auto owner) { return platform_of(owner); }, site.owner);
    if (!platform_matches(platform, fault.platform)) return false;
  }
  const std::lock_guard lock(state().mutex);
  const std::uint64_t earlier = state().fault_calls[site.counted]++;
  return earlier >= fault.after && earlier - fault.after < fault.count;
}

void reset_fault_count(cl_mem memory) {
  const std::lock_guard lock(state().mutex);
  state().fault_calls.erase(memory);
}

void damage(const Shared& shared, std::span<std::byte> content) {
  const Site site{shared.context, &shared, shared.memory};
  if (strikes(FaultKind::kZeros, site)) std::fill(content.begin(), content.end(), std::byte{});
  if (!shared.format) return;
  if (strikes(FaultKind::kSwapped, site)) swap_red_and_blue(shared, content);
  if (strikes(FaultKind::kFlipped, site)) flip(shared, content);
  if (strikes(FaultKind::kTiled, site)) tile(shared, content);
}

void crash(int signal) {
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::raise(signal);
  // LLVM's handler returns, counting on the faulting instruction to fault again.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  std::abort();
}

void hang() {
  while (true) pause();
}

}  // namespace glclbench::layer
