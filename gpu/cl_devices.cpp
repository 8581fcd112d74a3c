#include "gpu/cl_devices.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "gpu/errors.hpp"
#include "platform/installed_drivers.hpp"
#include "platform/library.hpp"

namespace glclbench {
namespace {

struct Found {
  std::string platform;
  int ordinal = 0;
  cl::Device device;
};

std::vector<cl::Platform> all_platforms() {
  cl_uint count = 0;
  std::vector<cl::Platform> platforms;
  if (has_cl_loader() && clGetPlatformIDs(0, nullptr, &count) == CL_SUCCESS && count > 0)
    cl::Platform::get(&platforms);
  return platforms;
}

std::vector<Found> all_devices(std::vector<std::string>* empty_platforms = nullptr) {
  std::vector<Found> found;
  std::map<std::string, int> counts;
  for (const cl::Platform& platform : all_platforms()) {
    const std::string name = platform.getInfo<CL_PLATFORM_NAME>();
    cl_uint count = 0;
    std::vector<cl::Device> devices;
    if (clGetDeviceIDs(platform(), CL_DEVICE_TYPE_ALL, 0, nullptr, &count) == CL_SUCCESS &&
        count > 0) {
      platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    }
    if (devices.empty() && empty_platforms != nullptr) empty_platforms->push_back(name);
    for (const cl::Device& device : devices) found.push_back({name, counts[name]++, device});
  }
  return found;
}

template <typename Value>
bool optional_info(const cl::Device& device, cl_device_info name, Value& value) {
  return clGetDeviceInfo(device(), name, sizeof value, &value, nullptr) == CL_SUCCESS;
}

Vendor vendor_of(const cl::Device& device) {
  const cl_uint id = device.getInfo<CL_DEVICE_VENDOR_ID>();
  return id == 0x10de   ? Vendor::kNvidia
         : id == 0x1002 ? Vendor::kAmd
         : id == 0x8086 ? Vendor::kIntel
                        : Vendor::kOther;
}

std::string pci_address_of(const cl::Device& device) {
  cl_device_pci_bus_info_khr pci{};
  if (has_extension(device, "cl_khr_pci_bus_info") &&
      optional_info(device, CL_DEVICE_PCI_BUS_INFO_KHR, pci)) {
    return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", pci.pci_domain, pci.pci_bus, pci.pci_device,
                       pci.pci_function);
  }
  // ROCm has only this query, which leaves out the domain.
  // Khronos's headers lack its type, cl_device_topology_amd.
  struct {
    cl_uint kind;
    std::array<cl_uchar, 17> unused;
    cl_uchar bus, device, function;
  } amd{};
  constexpr cl_uint kPcie = 1;
  if (has_extension(device, "cl_amd_device_attribute_query") &&
      optional_info(device, CL_DEVICE_TOPOLOGY_AMD, amd) && amd.kind == kPcie) {
    return fmt::format("{:02x}:{:02x}.{:x}", amd.bus, amd.device, amd.function);
  }
  return "";
}

ClDevice describe(const Found& found) {
  const cl::Device& device = found.device;
  ClDevice info{.platform = found.platform,
                .ordinal = found.ordinal,
                .name = device.getInfo<CL_DEVICE_NAME>(),
                .vendor = device.getInfo<CL_DEVICE_VENDOR>(),
                .driver = device.getInfo<CL_DRIVER_VERSION>(),
                .version = device.getInfo<CL_DEVICE_VERSION>()};
  // No query tells of these. Microsoft's OpenCLOn12 offers every GPU through Direct3D.
  const bool llvmpipe = info.name.find("llvmpipe") != std::string::npos;
  info.layered = llvmpipe || info.platform == "OpenCLOn12";
  info.software = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0 || llvmpipe ||
                  info.name == "Microsoft Basic Render Driver";
  if (!info.software) info.maker = vendor_of(device);
  cl_bool unified = CL_FALSE;
  optional_info(device, CL_DEVICE_HOST_UNIFIED_MEMORY, unified);
  info.unified_memory = unified == CL_TRUE;
  info.sharing_listed = has_extension(device, "cl_khr_gl_sharing");
  info.emulated = has_extension(device, "cl_glclbench_emulated") || over_stand_in_kernel();
  info.compute_units = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
  std::array<std::uint8_t, CL_UUID_SIZE_KHR> uuid{};
  if (has_extension(device, "cl_khr_device_uuid") &&
      optional_info(device, CL_DEVICE_UUID_KHR, uuid)) {
    info.uuid = uuid_text(uuid);
    cl_bool has_luid = CL_FALSE;
    optional_info(device, CL_DEVICE_LUID_VALID_KHR, has_luid);
    if (has_luid == CL_TRUE) optional_info(device, CL_DEVICE_LUID_KHR, info.luid);
  }
  info.pci_address = pci_address_of(device);
  if (!info.pci_address.empty()) info.pcie_link = pcie_link_of(info.pci_address);
  std::array<char, 256> board{};
  if (has_extension(device, "cl_amd_device_attribute_query") &&
      optional_info(device, CL_DEVICE_BOARD_NAME_AMD, board)) {
    info.board = board.data();
  }
  return info;
}

// Both loaders answer the cl_loader_info query; older ones do not.
std::string loader_name() {
  if (!has_cl_loader()) return "none";
  using Query = cl_int (*)(cl_uint, std::size_t, void*, std::size_t*);
  const auto address = find_function<void* (*)(const char*)>("clGetExtensionFunctionAddress");
  const auto query =
      address != nullptr ? reinterpret_cast<Query>(address("clGetICDLoaderInfoOCLICD")) : nullptr;
  if (query == nullptr) {
    return library_holding(find_symbol("clGetPlatformIDs")) + ", which does not give its name";
  }
  constexpr cl_uint kVersion = 2;
  constexpr cl_uint kName = 3;
  std::array<char, 128> name{};
  std::array<char, 128> version{};
  query(kName, name.size() - 1, name.data(), nullptr);
  query(kVersion, version.size() - 1, version.data(), nullptr);
  return fmt::format("{} {}", name.data(), version.data());
}

}  // namespace

void load_cl_drivers(std::span<const std::string> libraries) {
  restrict_cl_loader(libraries, all_platforms);
}

ClListing list_cl_devices() {
  ClListing listing;
  for (const Found& found : all_devices(&listing.empty_platforms)) {
    listing.devices.push_back(describe(found));
  }
  listing.loader = loader_name();
  return listing;
}

cl::Device find_cl_device(const ClDevice& wanted) {
  for (const Found& found : all_devices()) {
    if (found.platform == wanted.platform && found.ordinal == wanted.ordinal) return found.device;
  }
  throw DriverError("the OpenCL device " + wanted.name + " is no longer listed");
}

bool has_extension(const cl::Device& device, std::string_view name) {
  const std::string listed = fmt::format(" {} ", device.getInfo<CL_DEVICE_EXTENSIONS>());
  return listed.find(fmt::format(" {} ", name)) != std::string::npos;
}

}  // namespace glclbench
