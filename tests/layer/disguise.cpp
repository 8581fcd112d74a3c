#include "tests/layer/disguise.hpp"

#include <array>
#include <cstdint>
#include <vector>

#include "tests/layer/gl_side.hpp"
#include "tests/layer/hooks.hpp"

namespace glclbench::layer {
namespace {

// From cl_amd_device_attribute_query.
constexpr cl_device_info kTopologyAmd = 0x4037;
constexpr cl_device_info kBoardNameAmd = 0x4038;
struct PcieTopology {
  cl_uint type = 1;
  std::array<std::uint8_t, 17> unused{};
  std::uint8_t bus = 0;
  std::uint8_t device = 0;
  std::uint8_t function = 0;
};

cl_int get_platform_info(cl_platform_id platform, cl_platform_info name, size_t capacity, void* out,
                         size_t* size) {
  const Maker* maker = maker_of(platform);
  if (name != CL_PLATFORM_NAME || maker == nullptr) {
    return next().clGetPlatformInfo(platform, name, capacity, out, size);
  }
  return Reply{capacity, out, size}.text(maker->cl_platform);
}

}  // namespace

const Maker* maker_of(cl_platform_id platform) {
  const bool disguised =
      !state().options.gpus.empty() &&
      text_info(next().clGetPlatformInfo, platform, CL_PLATFORM_NAME).starts_with("Portable");
  return disguised ? state().options.gpus.front()->maker : nullptr;
}

const Gpu* gpu_of(cl_device_id device) {
  auto* platform = info<cl_platform_id>(next().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  if (maker_of(platform) == nullptr) return nullptr;
  const std::vector<const Gpu*>& gpus = state().options.gpus;
  std::vector<cl_device_id> devices(gpus.size());
  cl_uint count = 0;
  next().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), &count);
  if (count != gpus.size()) die("POCL_DEVICES must name one device for each of the option's GPUs");
  return gpus.at(std::find(devices.begin(), devices.end(), device) - devices.begin());
}

const Gpu* gpu_of(cl_context context) { return gpu_of(first_device(context)); }

bool gl_is_elsewhere(const Gpu* gpu) { return gpu != nullptr && gl_renderer() != gpu->gl_name; }

std::optional<cl_int> disguised_info(const Gpu& gpu, cl_device_info name, const Reply& reply) {
  const bool amd = gpu.maker == &kAmd;
  switch (name) {
    case CL_DEVICE_NAME:
      return reply.text(gpu.cl_name);
    case CL_DEVICE_VENDOR:
      return reply.text(gpu.maker->cl_vendor);
    case CL_DEVICE_VENDOR_ID:
      return reply.value(gpu.maker->pci_id);
    case CL_DEVICE_TYPE:
      return reply.value(cl_device_type{CL_DEVICE_TYPE_GPU});
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
      return reply.value(cl_bool{gpu.integrated});
    case CL_DEVICE_UUID_KHR:
      return amd ? CL_INVALID_VALUE : reply.value(gpu.cl_uuid());
    case CL_DEVICE_PCI_BUS_INFO_KHR:
      return amd ? CL_INVALID_VALUE : reply.value(cl_device_pci_bus_info_khr{0, gpu.bus, gpu.slot});
    case CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR:
      return amd ? CL_INVALID_VALUE : reply.value(gpu.maker->imported_handle);
    case kTopologyAmd:
      return amd ? reply.value(PcieTopology{.bus = gpu.bus, .device = gpu.slot}) : CL_INVALID_VALUE;
    case kBoardNameAmd:
      return amd ? reply.text(gpu.board) : CL_INVALID_VALUE;
    default:
      return std::nullopt;
  }
}

void hook_disguise(cl_icd_dispatch& table) { table.clGetPlatformInfo = get_platform_info; }

}  // namespace glclbench::layer
