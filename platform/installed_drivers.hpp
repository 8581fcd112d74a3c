// Where the system keeps its vendors' drivers, and what it knows of their devices.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace glclbench {

// The vendors' drivers that the loaders would open, found without opening any. Empty where the
// system does not let a process choose among them.
std::vector<std::string> cl_vendor_libraries();
std::vector<std::string> egl_vendor_files();

// Whether the system has what every OpenCL driver needs: a vendor file, or on Windows the loader.
bool has_cl_setup();
// Where this is false, no OpenCL function may be called.
bool has_cl_loader();

// Makes the OpenCL loader open these drivers only. `first_call` makes this process's first OpenCL
// call, at which the loader reads its settings.
void restrict_cl_loader(std::span<const std::string> libraries,
                        const std::function<void()>& first_call);

// Puts the interop functions of Mesa's GL libraries, where those are loaded, among the global
// symbols. ROCm looks for them only there.
void expose_mesa_interop();

// Whether the kernel's GPU driver is replaced by the stand-in of tests/vendors.
bool over_stand_in_kernel();

// Whether PoCL can write the folder in which it keeps built kernels. It needs one to work at all.
bool pocl_cache_writable();

// Of a device file such as /dev/dri/renderD128: "0000:03:00.0", or empty if it is no PCI device.
std::string pci_address_of_node(const std::string& node);

// Of the device at work: "16.0 GT/s PCIe x16", or empty where the system does not tell.
std::string pcie_link_of(const std::string& pci_address, const std::filesystem::path& root = "/");

}  // namespace glclbench
