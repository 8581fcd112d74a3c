// Child processes that never outlive the supervisor.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/environment.hpp"
#include "platform/interrupts.hpp"

namespace glclbench {

// The first thing that the program does. Standard streams that were closed get a stand-in.
void prepare_process();

std::optional<std::string> find_on_path(const std::string& program);

// A child's end of its channel. False if the parent is gone.
bool send_to_parent(std::string_view content);
bool receive_from_parent(void* data, std::size_t bytes);

// A child with a two-way channel to its parent. On POSIX systems that is its descriptor 3.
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
  ~Process();

  [[nodiscard]] int id() const { return pid_; }
  // These fail when the child has ended, whoever else has inherited its end of the channel, or
  // when it takes or gives nothing for `patience_s`. What it sent before its end can still be read.
  bool send(std::string_view content);
  bool receive(void* data, std::size_t bytes);
  // kReadable also when the child has ended.
  Wait await_input(double seconds);
  // Ends the child, and the processes that it has started.
  void stop();

  struct Ending {
    std::string failure;     // such as "signal 11 (SIGSEGV)"; empty for a clean exit
    std::string last_words;  // the last line that it printed
    double peak_memory_mb = 0;
  };
  // None while it lives.
  [[nodiscard]] std::optional<Ending> ending() const;

 private:
  struct Watch;

  int pid_ = -1;
  std::shared_ptr<Watch> watch_;
};

}  // namespace glclbench
