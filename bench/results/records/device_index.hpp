// Finds the devices that cases refer to by number.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "bench/results/records/records.hpp"

namespace glclbench {

// Points into `devices`, which must outlive it. A device that is not listed gives a null pointer.
class DeviceIndex {
 public:
  explicit DeviceIndex(std::span<const DeviceRecord> devices) {
    for (const DeviceRecord& device : devices) {
      if (device.api == "gl") gl_.emplace(device.index, &device);
      if (device.api == "cl") cl_.emplace(device.index, &device);
    }
  }

  [[nodiscard]] const DeviceRecord* gl(int index) const { return find(gl_, index); }
  [[nodiscard]] const DeviceRecord* cl(std::optional<int> index) const {
    return index ? find(cl_, *index) : nullptr;
  }

  // The fields that a case gains in a file, so that its row needs no join with `devices`.
  void visit_names(const CaseRecord& record, auto&& visit) const {
    visit({"gl_device_name"}, name(gl(record.gl_device)));
    visit({"cl_device_name"}, name(cl(record.cl_device)));
  }

 private:
  using Devices = std::map<int, const DeviceRecord*>;

  static const DeviceRecord* find(const Devices& devices, int index) {
    const auto found = devices.find(index);
    return found == devices.end() ? nullptr : found->second;
  }
  static std::optional<std::string> name(const DeviceRecord* device) {
    return device != nullptr ? std::optional(device->name) : std::nullopt;
  }

  Devices gl_, cl_;
};

}  // namespace glclbench
