// A sleep that another thread can cut short.
#pragma once

#include <chrono>
#include <memory>

namespace glclbench {

class Alarm {
 public:
  // A sleep may end about this much after its time.
  static constexpr std::chrono::microseconds kLateness{700};

  Alarm();

  // Ends the sleep that is under way, or else the next one.
  void ring();
  void sleep_until(std::chrono::steady_clock::time_point time);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace glclbench
