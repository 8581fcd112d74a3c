// Every timed wait but that on a high-resolution timer ends on the system's tick, of 15.6 ms.
#include "platform/alarm.hpp"

#include <array>
#include <stdexcept>

#include "platform/windows/win32.hpp"

namespace glclbench {

struct Alarm::State {
  static constexpr DWORD kHighResolution = 2;  // which older headers do not name
  Handle rung = owned(CreateEventW(nullptr, FALSE, FALSE, nullptr));
  Handle timer = owned(CreateWaitableTimerExW(nullptr, nullptr, kHighResolution, TIMER_ALL_ACCESS));
};

Alarm::Alarm() : state_(std::make_shared<State>()) {
  if (!state_->rung || !state_->timer) {
    throw std::runtime_error("there is no high-resolution timer; it takes Windows 10, 1803");
  }
}

void Alarm::ring() { SetEvent(state_->rung.get()); }

void Alarm::sleep_until(std::chrono::steady_clock::time_point time) {
  using Units = std::chrono::duration<LONGLONG, std::ratio<1, 10'000'000>>;
  LARGE_INTEGER due{};  // a negative time counts from now
  due.QuadPart = std::chrono::duration_cast<Units>(std::chrono::steady_clock::now() - time).count();
  if (due.QuadPart >= 0) return;
  SetWaitableTimer(state_->timer.get(), &due, 0, nullptr, nullptr, FALSE);
  const std::array handles = {state_->rung.get(), state_->timer.get()};
  WaitForMultipleObjects(handles.size(), handles.data(), FALSE, INFINITE);
}

}  // namespace glclbench
