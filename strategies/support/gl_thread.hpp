// A second thread with a GL context of its own, which shares the first thread's objects.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include "gpu/gl_context.hpp"

namespace glclbench {

// When it goes, it first does the jobs that are left.
class GlThread {
 public:
  explicit GlThread(const GlContext& first);
  GlThread(const GlThread&) = delete;
  GlThread& operator=(const GlThread&) = delete;
  ~GlThread();

  // Jobs run in order. A job's exception, or the GL error that it left, comes out of its future.
  std::future<void> post(std::function<void()> job);

  // Whether it stays awake between jobs, and so starts the next with warm caches.
  void set_polling(bool polling) { polling_ = polling; }

  // Without the polling.
  [[nodiscard]] std::chrono::nanoseconds cpu_time() const { return cpu_time_; }

 private:
  void serve(const std::stop_token& stop);

  SecondContext context_;
  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<std::packaged_task<void()>> jobs_;
  std::atomic<bool> polling_ = false;
  std::atomic<int> unfinished_ = 0;
  std::atomic<std::chrono::nanoseconds> cpu_time_{};
  std::chrono::nanoseconds polled_{};
  std::jthread thread_;
};

}  // namespace glclbench
