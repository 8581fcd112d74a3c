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
    for (const DeviceRecord& device : devices)
      devices_.try_emplace({device.api, device.index}, &device);
  }

  [[nodiscard]] const DeviceRecord* gl(int index) const { return find("gl", index); }
  [[nodiscard]] const DeviceRecord* cl(std::optional<int> index) const { return find("cl", index); }

  // The fields that a case gains in a file, so that its row needs no join with `devices`.
  void visit_names(const CaseRecord& record, auto&& visit) const {
    visit({"gl_device_name"}, name(gl(record.gl_device)));
    visit({"cl_device_name"}, name(cl(record.cl_device)));
  }

 private:
  [[nodiscard]] const DeviceRecord* find(std::string_view api, std::optional<int> index) const {
    const auto found = devices_.find({api, index});
    return found == devices_.end() ? nullptr : found->second;
  }
  static std::optional<std::string> name(const DeviceRecord* device) {
    return device != nullptr ? std::optional(device->name) : std::nullopt;
  }

  std::map<std::pair<std::string_view, std::optional<int>>, const DeviceRecord*> devices_;
};

}  // namespace glclbench
