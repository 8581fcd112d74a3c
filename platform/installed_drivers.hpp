// Where the system keeps its vendors' drivers, and what it knows of their devices.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace glclbench {

// The vendors' drivers that the loaders would open, found without opening any.
std::vector<std::string> cl_vendor_libraries();
std::vector<std::string> egl_vendor_files();

// Makes the OpenCL loader open these drivers only. `first_call` makes this process's first OpenCL
// call, at which the loader reads its settings.
void restrict_cl_loader(std::span<const std::string> libraries,
                        const std::function<void()>& first_call);

// "16.0 GT/s PCIe x16", or empty where the system does not tell.
std::string pcie_link_of(const std::string& pci_address);

}  // namespace glclbench
