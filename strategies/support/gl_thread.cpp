#include "strategies/support/gl_thread.hpp"

#include "gpu/gl_objects.hpp"
#include "platform/machine.hpp"

namespace glclbench {

GlThread::GlThread(const GlContext& first)
    : context_(first.second_context()),
      thread_([this](const std::stop_token& stop) { serve(stop); }) {
  post([this] {
    context_.make_current(true);
    use_tight_rows();
  }).get();
}

// The thread stops itself. In the Windows build, a stop that comes from outside just as the thread
// begins to wait can hang.
GlThread::~GlThread() {
  post([stop = thread_.get_stop_source()]() mutable { stop.request_stop(); });
  thread_.join();
}

std::future<void> GlThread::post(std::function<void()> job) {
  std::packaged_task<void()> task([this, job = std::move(job)] {
    job();
    check_gl("the second thread");
    cpu_time_ = thread_cpu_time() - polled_;
  });
  std::future<void> done = task.get_future();
  {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(task));
  }
  ++unfinished_;
  posted_.notify_one();
  return done;
}

void GlThread::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (posted_.wait(lock, stop, [this] { return !jobs_.empty(); })) {
    std::packaged_task<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
    if (--unfinished_ <= 0 && polling_) {
      const auto before = thread_cpu_time();
      while (polling_ && unfinished_ <= 0 && !stop.stop_requested()) std::this_thread::yield();
      polled_ += thread_cpu_time() - before;
    }
    lock.lock();
  }
  context_.make_current(false);
}

}  // namespace glclbench
