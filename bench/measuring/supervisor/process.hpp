// Child processes that never outlive the supervisor.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "bench/base/descriptor.hpp"
#include "gpu/devices.hpp"

namespace glclbench {

std::optional<std::string> find_on_path(const std::string& program);

class Process {
 public:
  struct Launch {
    std::string program;
    std::vector<std::string> arguments;  // from the program's name on
    Environment environment;             // added to this process's
    int channel = -1;                    // becomes the child's descriptor 3
    int stop_signal = 0;                 // sent when this object, or the whole thread, goes
  };

  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { stop(); }

  // Waits for the end, for that long at most. True if it has come.
  bool wait(double seconds);
  void stop();

  // After the end: how it went wrong, with the child's last words. Empty for a clean exit.
  [[nodiscard]] std::string failure() const;
  [[nodiscard]] double peak_memory_mb() const { return peak_memory_mb_; }

 private:
  pid_t pid_ = -1;
  int stop_signal_;
  Descriptor log_;
  std::optional<int> status_;
  double peak_memory_mb_ = 0;
};

}  // namespace glclbench
