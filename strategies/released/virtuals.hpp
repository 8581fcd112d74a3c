// What a released strategy overrides to say something of itself.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <string_view>

namespace glclbench {

class ReleasedVirtuals {
 public:
  [[nodiscard]] virtual std::string_view sync() const { return {}; }
  [[nodiscard]] virtual std::string_view tuned() const { return {}; }
  [[nodiscard]] virtual std::string_view detour() const { return {}; }
  [[nodiscard]] virtual std::string_view pinning() const { return {}; }
  // The CPU time so far of threads that the strategy has started itself.
  [[nodiscard]] virtual std::chrono::nanoseconds other_cpu_time() const { return {}; }

  void add_released_notes(std::map<std::string, std::string>& notes) const {
    if (!sync().empty()) notes["sync"] = sync();
    if (!tuned().empty()) notes["tuned"] = tuned();
    if (!detour().empty()) notes["detour"] = detour();
    if (!pinning().empty()) notes["pinning"] = pinning();
  }

 protected:
  ~ReleasedVirtuals() = default;
};

}  // namespace glclbench
