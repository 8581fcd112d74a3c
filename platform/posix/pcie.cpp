#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "platform/installed_drivers.hpp"
#include "platform/posix/system_files.hpp"

namespace glclbench {

// An idle card lowers its link's speed. At work it has that of the slowest port on its way to the
// CPU, or, where a virtual machine makes those ports up, at least the speed that it has now.
std::string pcie_link_of(const std::string& pci_address, const std::filesystem::path& root) {
  const bool has_domain = std::count(pci_address.begin(), pci_address.end(), ':') == 2;
  std::error_code error;
  const std::filesystem::path device = std::filesystem::canonical(
      root / fmt::format("sys/bus/pci/devices/{}{}", has_domain ? "" : "0000:", pci_address),
      error);
  const auto rate = [](const std::string& speed) { return std::atof(speed.c_str()); };
  const std::string now = value_in(device / "current_link_speed");
  if (error || rate(now) == 0) return "";
  std::string most = value_in(device / "max_link_speed");
  for (auto port = device.parent_path(); port.has_relative_path(); port = port.parent_path()) {
    const std::string own = value_in(port / "max_link_speed");
    if (rate(own) > 0 && rate(own) < rate(most)) most = own;
  }
  return (rate(most) > rate(now) ? most : now) + " x" + value_in(device / "current_link_width");
}

}  // namespace glclbench
