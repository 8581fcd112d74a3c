// OpenCL.dll finds its drivers through the registry and the display adapters. No variable makes it
// leave one out, so here every process gets them all.
#include "platform/installed_drivers.hpp"

namespace glclbench {

std::vector<std::string> cl_vendor_libraries() { return {}; }
std::vector<std::string> egl_vendor_files() { return {}; }

bool has_cl_setup() { return has_cl_loader(); }

void restrict_cl_loader(std::span<const std::string> /*libraries*/,
                        const std::function<void()>& /*first_call*/) {}

// These concern Linux's drivers and their files.
void expose_mesa_interop() {}
bool over_stand_in_kernel() { return false; }
bool pocl_cache_writable() { return true; }
std::string pci_address_of_node(const std::string& /*node*/) { return ""; }
std::string pcie_link_of(const std::string& /*pci_address*/,
                         const std::filesystem::path& /*root*/) {
  return "";
}

}  // namespace glclbench
