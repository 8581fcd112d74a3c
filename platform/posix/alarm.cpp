#include "platform/alarm.hpp"

#include <condition_variable>
#include <mutex>
#include <utility>

namespace glclbench {

struct Alarm::State {
  std::mutex mutex;
  std::condition_variable changed;
  bool rung = false;
};

Alarm::Alarm() : state_(std::make_shared<State>()) {}

void Alarm::ring() {
  {
    const std::scoped_lock lock(state_->mutex);
    state_->rung = true;
  }
  state_->changed.notify_one();
}

void Alarm::sleep_until(std::chrono::steady_clock::time_point time) {
  std::unique_lock lock(state_->mutex);
  state_->changed.wait_until(lock, time, [this] { return std::exchange(state_->rung, false); });
}

}  // namespace glclbench
