// Child processes that never outlive the supervisor.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/descriptor.hpp"
#include "platform/environment.hpp"

namespace glclbench {

// The first thing that the program does.
void prepare_process();

std::optional<std::string> find_on_path(const std::string& program);

// A child with a two-way channel to its parent, which it finds as its descriptor 3.
class Process {
 public:
  struct Launch {
    std::string program;                 // empty for this program
    std::vector<std::string> arguments;  // from the program's name on
    Environment environment;             // added to this process's
    double patience_s = 0;               // for one read or write on the channel
    bool tidies_up = false;  // is asked to end, and not killed, with this object or its thread
  };

  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { stop(); }

  [[nodiscard]] int channel() const { return channel_.get(); }
  // The child will read the end of its input.
  void stop_sending();

  // Waits for the end, for that long at most. True if it has come.
  bool wait(double seconds);
  void stop();

  // After the end: how it went wrong, with the child's last words. Empty for a clean exit.
  [[nodiscard]] std::string failure() const;
  [[nodiscard]] double peak_memory_mb() const { return peak_memory_mb_; }

 private:
  int pid_ = -1;
  int stop_signal_;
  Descriptor channel_, log_;
  std::optional<int> status_;
  double peak_memory_mb_ = 0;
};

}  // namespace glclbench
