#include "bench/measuring/worker/worker.hpp"

#include <fmt/format.h>

#include "bench/measuring/images/images.hpp"
#include "bench/measuring/worker/capacity.hpp"
#include "bench/measuring/worker/frame_loop.hpp"
#include "bench/measuring/worker/kernel_signatures.hpp"
#include "bench/measuring/worker/limits.hpp"
#include "bench/measuring/worker/measure.hpp"
#include "bench/measuring/worker/probes.hpp"
#include "bench/measuring/worker/program_frames.hpp"
#include "bench/measuring/worker/rehearsal.hpp"
#include "bench/measuring/worker/task.hpp"
#include "gpu/advice.hpp"
#include "gpu/cl_devices.hpp"
#include "gpu/errors.hpp"
#include "platform/desktop.hpp"
#include "platform/machine.hpp"

namespace glclbench {
namespace {

class Server {
 public:
  void serve(const Request& request) {
    reply_ = {};
    replied_ = false;
    try {
      answer(request);
    } catch (const OutOfMemory& error) {
      memory_error(request, error.what(), error.if_refused);
    } catch (const std::bad_alloc&) {
      out_of_memory(request, "the host refused an allocation");
    } catch (const Unsupported& refusal) {
      fail(Status::kUnsupported, refusal.what(), refusal.cause);
    } catch (const Mismatch& mismatch) {
      fail(Status::kMismatch, mismatch.what());
    } catch (const cl::Error& error) {
      const std::string failure = cl_failure(error.what(), error.err());
      if (is_cl_memory_error(error.err())) {
        memory_error(request, failure, refusal_advice(error.what(), error.err()));
      } else {
        fail(Status::kError, fmt::format("{} in {}", failure, heartbeat_.stage()));
      }
    } catch (const std::exception& error) {
      fail(Status::kError, error.what());
    }
    if (!replied_) deliver();
    send_message({.done = true});
  }

 private:
  void answer(const Request& request) {
    const Task& task = request.task;
    switch (request.ask) {
      case Ask::kListCl:
        return list_cl(request.drivers.cl.front().library);
      case Ask::kDescribeGl:
        return describe_gl(request.drivers.gl);
      case Ask::kTakeImages:
        return take_images(format_named(task.format), task.size());
      case Ask::kTry:
        return try_out(worker(request), task);
      case Ask::kMeasure:
        worker(request).adopt_solved(task, request.solved);
        return measure(
            worker(request), task, request.sampling,
            [&](const Repetition& repetition) {
              reply_.repetition = repetition;
              reply_.solved = worker(request).solved();
              deliver();
            },
            request.name);
      case Ask::kLimit:
        reply_.limits = measure_limit(worker(request), request.limit, task, request.sampling);
        return;
      case Ask::kSaveDiff:
        return difference_image(worker(request), task, [&](const Image& image) {
          reply_.reason = write_png(request.argument, image);  // a warning, if any
          deliver();
        });
      case Ask::kExamineKernel:
        return examine(worker(request).cl(Route::kHost), task);
      case Ask::kRehearseKernel:
        return rehearse_kernel(worker(request), task);
      case Ask::kSaveOutput:
      case Ask::kSavePicture:
        return save_output(worker(request), task, request.argument,
                           request.ask == Ask::kSavePicture);
      case Ask::kCheckCl:
        heartbeat_.enter("adding two vectors");
        return check_plain_cl(request.drivers.cl.front(), [&] { deliver(); });
      case Ask::kProbe:
        return run_probe(worker(request), request.probe, task, [&](const ProbeResult& result) {
          reply_.probe = result;
          deliver();
        });
    }
  }

  WorkerState& worker(const Request& request) {
    if (!worker_) {
      heartbeat_.enter("opening the drivers", Phase::kOpeningDrivers);
      worker_.emplace(request.drivers, heartbeat_, images_ ? &*images_ : nullptr);
    }
    heartbeat_.enter("set-up");
    return *worker_;
  }

  void examine(ClContext& cl, const Task& task) {
    heartbeat_.enter("compiling the kernel");
    ExaminedKernel examined = examine_kernel(cl, job_for(task), heartbeat_);
    reply_.program = std::move(examined.program);
    reply_.reason = std::move(examined.log);
  }

  void list_cl(const std::string& library) {
    heartbeat_.enter("listing its devices");
    load_cl_drivers({&library, 1});
    ClListing listing = list_cl_devices();
    for (ClDevice& device : listing.devices) device.library = library;
    reply_ = {.cl = listing.devices,
              .empty_platforms = listing.empty_platforms,
              .loader = listing.loader};
  }

  void describe_gl(const GlAccess& access) {
    heartbeat_.enter("listing its devices");
    if (access.context == "egl") reply_.egl_devices = egl_device_count();
    heartbeat_.enter("creating a context");
    const auto context = GlContext::of_any_version(access);
    reply_.gl = context->device();
    deliver();
  }

  void take_images(const Format& format, Size size) {
    images_ = {Image(format, size), Image(format, size)};
    for (Image* image : {&images_->input, &images_->reference}) {
      if (!receive_from_parent(image->bytes.data(), image->bytes.size())) {
        throw std::runtime_error("the images did not reach the worker");
      }
    }
  }

  // Drivers give their codes for "out of memory" to plain refusals too. It is the size only if the
  // frame is not tiny, and a tiny one gets through.
  void memory_error(const Request& request, const std::string& what, std::string_view advice) {
    constexpr std::size_t kTinyBytes = 128 << 10;
    if (job_for(request.task).frame_bytes() > kTinyBytes && works_when_tiny(request)) {
      return out_of_memory(request, what);
    }
    fail(Status::kUnsupported,
         fmt::format("the driver refused: {}; the size is not the cause.{}{}", what,
                     advice.empty() ? "" : " ", advice),
         Cause::kRefused);
  }

  bool works_when_tiny(Request request) try {
    request.task.width = request.task.height = 32;
    request.task.render_time_us.reset();
    if (request.ask == Ask::kMeasure) try_out(worker(request), request.task);
    return true;
  } catch (const Mismatch&) {
    return true;
  } catch (const std::exception&) {
    return false;
  }

  void out_of_memory(const Request& request, const std::string& what) {
    fail(Status::kUnsupported,
         fmt::format("out of memory: {}; {}", what, memory_figures(request.task, request.drivers)),
         Cause::kOutOfMemory);
  }

  void fail(Status status, std::string reason, Cause cause = Cause::kNone) {
    reply_.status = status;
    reply_.reason = std::move(reason);
    reply_.cause = cause;
    reply_.phase = heartbeat_.phase();
  }

  void deliver() {
    replied_ = true;
    send_message({.stage = "releasing its objects", .reply = reply_});
  }

  Heartbeat heartbeat_{[this](const std::string& stage) {
    send_message({stage, heartbeat_.phase()});
    answer_window_messages();
  }};
  std::optional<UserImages> images_;
  std::optional<WorkerState> worker_;
  Reply reply_;
  bool replied_ = false;
};

}  // namespace

int run_worker() {
  thread_cpu_time();  // its first call may take time, which must not fall among the frames
  Server server;
  while (const std::optional<Request> request = receive_request()) server.serve(*request);
  return 0;
}

}  // namespace glclbench
