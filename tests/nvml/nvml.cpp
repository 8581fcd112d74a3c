// A stand-in for NVIDIA's NVML, for tests only. Each answer comes from a variable STAND_IN_NAME,
// which holds numbers; where that is not set, the call is "not supported". Arrays are written as
// 32-bit words, so that the product's own declarations are put to the test.
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>
#include <vector>

namespace {

constexpr int kNotSupported = 3, kNotFound = 6;

std::vector<unsigned> numbers(const std::string& name) {
  const char* text = std::getenv(("STAND_IN_" + name).c_str());
  std::istringstream words(text != nullptr ? text : "");
  std::vector<unsigned> all;
  for (unsigned number = 0; words >> number;) all.push_back(number);
  return all;
}

template <typename Value>
int answer(const std::string& name, Value* value) {
  const std::vector<unsigned> all = numbers(name);
  if (!all.empty()) *value = all.front();
  return all.empty() ? kNotSupported : 0;
}

int processes(const std::string& name, unsigned* count, unsigned* words) {
  *count = 0;
  for (const unsigned pid : numbers(name)) words[6 * (*count)++] = pid;
  return 0;
}

}  // namespace

extern "C" {

int nvmlInit_v2() { return 0; }

int nvmlDeviceGetHandleByUUID(const char* uuid, const void** gpu) {
  if (std::strncmp(uuid, "GPU-", 4) != 0 || std::strlen(uuid) != 40) return kNotFound;
  *gpu = "the GPU";
  return 0;
}

int nvmlDeviceGetClockInfo(void*, int clock, unsigned* mhz) {
  return answer(clock == 0 ? "CLOCK" : clock == 2 ? "MEMORY_CLOCK" : "", mhz);
}
int nvmlDeviceGetTemperature(void*, int, unsigned* c) { return answer("TEMPERATURE", c); }
int nvmlDeviceGetUtilizationRates(void*, unsigned* words) { return answer("UTILISATION", words); }
int nvmlDeviceGetCurrentClocksThrottleReasons(void*, unsigned long long* bits) {
  return answer("REASONS", bits);
}

int nvmlDeviceGetComputeRunningProcesses_v2(void*, unsigned* count, unsigned* words) {
  return processes("COMPUTE", count, words);
}
int nvmlDeviceGetGraphicsRunningProcesses_v2(void*, unsigned* count, unsigned* words) {
  return processes("GRAPHICS", count, words);
}

// SHARES holds pairs of a process id and a percentage. With STALE, they are older than asked for.
int nvmlDeviceGetProcessUtilization(void*, unsigned* words, unsigned* count,
                                    unsigned long long since_us) {
  const unsigned long long time_us = numbers("STALE").empty() ? since_us + 1 : since_us - 1;
  const std::vector<unsigned> pairs = numbers("SHARES");
  *count = pairs.size() / 2;
  for (std::size_t i = 0; i < *count; ++i) {
    words[8 * i] = pairs[2 * i];
    std::memcpy(&words[8 * i + 2], &time_us, sizeof time_us);
    words[8 * i + 4] = pairs[2 * i + 1];
  }
  return pairs.empty() ? kNotFound : 0;
}
}
