#include "tests/layer/faults.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <thread>

#include "tests/layer/calls.hpp"
#include "tests/layer/messages.hpp"

namespace glclbench::layer {
namespace {

cl_platform_id platform_of(cl_platform_id platform) { return platform; }

cl_platform_id platform_of(cl_device_id device) {
  return info<cl_platform_id>(next().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
}

cl_platform_id platform_of(cl_command_queue queue) {
  return platform_of(info<cl_device_id>(next().clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE));
}

cl_platform_id platform_of(cl_context context) { return platform_of(first_device(context)); }

// The version counts too, because only there does PoCL use its short name.
bool platform_matches(cl_platform_id platform, const std::string& part) {
  const std::string text = text_info(next().clGetPlatformInfo, platform, CL_PLATFORM_NAME) + '\n' +
                           text_info(next().clGetPlatformInfo, platform, CL_PLATFORM_VERSION);
  const auto same_letter = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  return std::search(text.begin(), text.end(), part.begin(), part.end(), same_letter) != text.end();
}

// Each process that asks adds a byte to the file, whose length is then its number.
std::uint64_t process_number() {
  static const std::uint64_t number = [] {
    std::ofstream file(state().fault.counter, std::ios::app);
    if (!(file << '.' << std::flush)) die("can't write the counter " + state().fault.counter);
    return static_cast<std::uint64_t>(file.tellp());
  }();
  return number;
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
  if (fault.kind != kind || !fault_selects(site.shared) || site.bytes < fault.min_bytes)
    return false;
  if (!fault.platform.empty()) {
    cl_platform_id platform = std::visit([](auto owner) { return platform_of(owner); }, site.owner);
    if (!platform_matches(platform, fault.platform)) return false;
  }
  if (fault.process > 0 && process_number() != fault.process) return false;
  const std::lock_guard lock(state().mutex);
  const std::uint64_t earlier = state().histories[site.counted].matching_calls++;
  if (earlier < fault.after || earlier - fault.after >= fault.count) return false;
  if (!fault.say.empty()) std::fprintf(stderr, "%s\n", fault.say.c_str());
  return true;
}

void forget_history(cl_mem memory) {
  const std::lock_guard lock(state().mutex);
  state().histories.erase(memory);
}

void hang() {
  while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

void babble() {
  const std::string line = std::string(4095, 'x') + '\n';
  while (true) std::fputs(line.c_str(), stderr);
}

}  // namespace glclbench::layer
