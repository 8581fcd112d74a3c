#include "bench/measuring/worker/limits.hpp"

#include <cstring>
#include <optional>

#include "bench/measuring/worker/clock.hpp"
#include "bench/measuring/worker/program_frames.hpp"
#include "bench/measuring/worker/resident.hpp"
#include "bench/measuring/worker/sampler.hpp"
#include "bench/results/records/statistics.hpp"
#include "strategies/support/pages.hpp"

namespace glclbench {
namespace {

LimitTime time_of(std::span<const double> samples_us) {
  return {median(samples_us), quantile(samples_us, 0.05)};
}

LimitTime less_check(const LimitTime& time, double check_us) {
  return {without_check(time.median_us, check_us), without_check(time.p05_us, check_us)};
}

class LimitMeter {
 public:
  LimitMeter(WorkerState& worker, const Task& task, const Sampling& sampling)
      : worker_(worker), oracle_(worker.prepare(task)), job_(oracle_.job()), sampling_(sampling) {}

  LimitTime transfer(bool pinned, bool upload) {
    ClContext& cl = worker_.cl(Route::kHost);
    const std::size_t bytes = job_.frame_bytes();
    std::optional<PinnedMemory> locked;
    std::optional<HostPages> pages;
    std::byte* host = pinned ? locked.emplace(cl, bytes).data() : pages.emplace(bytes).data();
    std::memcpy(host, oracle_.scene().reference().bytes.data(), bytes);
    const cl::Buffer buffer = cl.buffer(CL_MEM_READ_WRITE, bytes);
    const cl::CommandQueue& queue = cl.queue();
    if (!upload) queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes, host);
    return sampled([&] {
      return microseconds_of([&] {
        if (upload) queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, bytes, host);
        if (!upload) queue.enqueueReadBuffer(buffer, CL_FALSE, 0, bytes, host);
        queue.finish();
      });
    });
  }

  // One frame up and another down, at once. Some hosts are little faster so than in turn.
  LimitTime both_ways() {
    ClContext& cl = worker_.cl(Route::kHost);
    const std::size_t bytes = job_.frame_bytes();
    const PinnedMemory source(cl, bytes);
    const PinnedMemory destination(cl, bytes);
    const cl::Buffer up = cl.buffer(CL_MEM_READ_WRITE, bytes);
    const cl::Buffer down = filled_buffer(cl);
    cl.queue().enqueueReadBuffer(down, CL_TRUE, 0, bytes, source.data());
    return sampled([&] {
      return microseconds_of([&] {
        cl.queue(0).enqueueWriteBuffer(up, CL_FALSE, 0, bytes, source.data());
        cl.queue(0).flush();
        cl.queue(1).enqueueReadBuffer(down, CL_FALSE, 0, bytes, destination.data());
        cl.queue(1).finish();
        cl.queue(0).finish();
      });
    });
  }

  LimitTime device_copy() {
    ClContext& cl = worker_.cl(Route::kHost);
    const cl::Buffer from = filled_buffer(cl);
    const cl::Buffer to = cl.buffer(CL_MEM_READ_WRITE, job_.frame_bytes());
    return sampled([&] {
      cl::Event event;
      const double host_us = microseconds_of([&] {
        cl.queue(0, true).enqueueCopyBuffer(from, to, 0, 0, job_.frame_bytes(), nullptr, &event);
        event.wait();
      });
      return device_microseconds(event).value_or(host_us);
    });
  }

  LimitTime readback(bool through_pbo) {
    const Texture texture(job_.surface());
    const Rows rows{0, job_.size.height};
    if (!through_pbo) {
      HostPages host(job_.frame_bytes());
      return sampled(
          [&] { return after_rendering(texture, [&] { texture.read(rows, host.data()); }); });
    }
    const GlObject pbo = streaming_pbo(job_.frame_bytes());
    return sampled([&] {
      return after_rendering(texture, [&] {
        texture.read_into(rows, pbo);
        map_buffer(pbo, job_.frame_bytes(), GL_MAP_READ_BIT);
        unmap_buffer(pbo);
      });
    });
  }

  // Back to back, as in throughput mode.
  LimitTime render() {
    const Texture texture(job_.surface());
    const int frames = worker_.gl().device().software ? 1 : 8;
    return sampled([&] {
      return microseconds_of([&] {
               for (int i = 0; i < frames; ++i)
                 worker_.renderer().render(oracle_.variation(i % oracle_.frames()), texture);
               glFinish();
             }) /
             frames;
    });
  }

  LimitTime gl_dispatch() {
    return sampled([&] { return microseconds_of([&] { worker_.closing_dispatch(); }); });
  }

  // There and back: an empty kernel, then the trivial dispatch.
  LimitTime gpu_switch() {
    ClContext& cl = worker_.cl(Route::kHost);
    const cl::Kernel& nothing = cl.empty_kernel();
    return sampled([&] {
      return microseconds_of([&] {
        cl.queue().enqueueNDRangeKernel(nothing, cl::NullRange, 1, 1);
        cl.queue().finish();
        worker_.closing_dispatch();
      });
    });
  }

  // An empty acquire and release of a texture, in turn with whole frames of a route that shares it.
  std::map<Limit, LimitTime> acquire_release_in_turn(const StrategyInfo& info) {
    FrameLoop loop(worker_, info, oracle_);
    const Texture texture(job_.surface());
    const SharedTexture shared(worker_.cl(Route::kSharing), texture);
    const std::vector<cl::Memory> objects = {shared.image};
    std::vector<double> frames_us;
    const LimitTime empty = sampled([&] {
      frames_us.push_back(latency_frame(loop).total_us);
      return empty_hand_over(texture, objects);
    });
    const LimitTime frame = time_of(frames_us);
    return {{Limit::kAcquireRelease, empty},
            {Limit::kSharedImageInTurn, less_check(frame, check_time_us(loop, frame.median_us))}};
  }

  LimitTime acquire_release(bool of_buffer) {
    const ClContext& cl = worker_.cl(Route::kSharing);
    const Texture texture(job_.surface());
    const GlObject buffer = of_buffer ? gl_buffer(job_.frame_bytes()) : GlObject();
    std::optional<SharedTexture> shared;
    const std::vector<cl::Memory> objects = {of_buffer ? cl::Memory(share_buffer(cl, buffer))
                                                       : shared.emplace(cl, texture).image};
    return sampled([&] { return empty_hand_over(texture, objects); });
  }

  LimitTime floor() {
    const bool image = job_.runs_program() && !job_.program.takes(Parameter::kFrame, false);
    FrameLoop loop(worker_, resident(image), oracle_);
    Strategy& strategy = loop.strategy();
    const LimitTime whole = sampled([&] {
      Answer answer;
      const double time_us = after_rendering(strategy.texture(0), [&] {
        strategy.hand_over(0);
        answer = strategy.answer(0);
        worker_.closing_dispatch();
      });
      check(answer);
      return time_us;
    });
    if (!job_.runs_program()) return whole;
    // Besides the check, a program that may alter its frame gets a copy of the resident one.
    loop.trace().switch_on(true);
    std::vector<double> besides_us(5);
    for (double& time_us : besides_us) {
      strategy.hand_over(0);
      check(strategy.answer(0));
      for (const auto& [stage, stage_us] : loop.trace().take()) {
        if (stage_named(stage) == Stage::kCopy) time_us += stage_us.value_or(0);
      }
      time_us += loop.trace().check_us();
      worker_.heartbeat().beat();
    }
    return less_check(whole, median(besides_us));
  }

  // Device time, run after run with nothing in between, like the device copy beside it.
  LimitTime kernel(const StrategyInfo& info) {
    FrameLoop loop(worker_, info, oracle_);
    latency_frame(loop);
    Strategy& strategy = loop.strategy();
    loop.trace().switch_on(true);
    return sampled([&] {
      Answer answer;
      const double host_us = microseconds_of([&] {
        strategy.start(0);
        strategy.hand_over(0);
        answer = strategy.answer(0);
      });
      check(answer);
      for (const auto& [stage, time_us] : loop.trace().take()) {
        if (stage_named(stage) == Stage::kKernel) return time_us.value_or(host_us);
      }
      return host_us;
    });
  }

  [[nodiscard]] StrategyInfo resident(bool image) const {
    return {"resident", Route::kHost, {}, [this, image](const Rig& rig) {
              return std::make_unique<Resident>(rig, oracle_, image);
            }};
  }

 private:
  LimitTime sampled(const std::function<double()>& sample_us) {
    const Subject subject{[&] {
      worker_.heartbeat().beat();
      return sample_us();
    }};
    const std::vector<double> samples =
        take_samples(subject, sampling_, warm_up(subject, sampling_));
    check_gl("measuring a limit");
    return time_of(samples);
  }

  double after_rendering(const Texture& texture, const std::function<void()>& work) {
    worker_.renderer().render(oracle_.variation(0), texture);
    glFinish();
    return microseconds_of(work);
  }

  double empty_hand_over(const Texture& texture, const std::vector<cl::Memory>& objects) {
    const cl::CommandQueue& queue = worker_.cl(Route::kSharing).queue();
    return after_rendering(texture, [&] {
      queue.enqueueAcquireGLObjects(&objects);
      queue.enqueueReleaseGLObjects(&objects);
      queue.finish();
      worker_.closing_dispatch();
    });
  }

  // Noise, because some devices move zeros faster than real pixels.
  cl::Buffer filled_buffer(ClContext& cl) const {
    cl::Buffer buffer = cl.buffer(CL_MEM_READ_WRITE, job_.frame_bytes());
    cl.queue().enqueueWriteBuffer(buffer, CL_TRUE, 0, job_.frame_bytes(),
                                  oracle_.scene().reference().bytes.data());
    return buffer;
  }

  void check(const Answer& answer) const {
    if (!oracle_.accepts(0, answer)) throw Mismatch("the kernel gave " + oracle_.describe(answer));
  }

  WorkerState& worker_;
  const Oracle& oracle_;
  const Job& job_;
  Sampling sampling_;
};

LimitTime single_limit(LimitMeter& meter, Limit limit, const Task& task) {
  using enum Limit;
  switch (limit) {
    case kPinnedUpload:
    case kPageableUpload:
      return meter.transfer(limit == kPinnedUpload, true);
    case kPinnedDownload:
    case kPageableDownload:
      return meter.transfer(limit == kPinnedDownload, false);
    case kPinnedBothWays:
      return meter.both_ways();
    case kPboReadback:
    case kDirectReadback:
      return meter.readback(limit == kPboReadback);
    case kDeviceCopy:
      return meter.device_copy();
    case kKernelBuffer:
    case kKernelImage:
      return meter.kernel(meter.resident(limit == kKernelImage));
    case kKernelGl:
      return meter.kernel(strategy_named(task.strategy));
    case kRender:
      return meter.render();
    case kGlDispatch:
      return meter.gl_dispatch();
    case kSwitch:
      return meter.gpu_switch();
    case kFloor:
      return meter.floor();
    case kAcquireRelease:
      return meter.acquire_release(strategy_named(task.strategy).packs);
    case kSharedImageInTurn:
      break;
  }
  throw std::out_of_range("this limit is measured only in turn with another");
}

}  // namespace

std::map<Limit, LimitTime> measure_limit(WorkerState& worker, Limit limit, Task task,
                                         const Sampling& sampling) {
  // Only rendering sees the samples. The other steps come after the resolve.
  const bool multisampled = texture_kind_named(task.texture) == TextureKind::kMsaa;
  if (!info_of(limit).by_texture || (multisampled && limit != Limit::kRender)) {
    task.texture = Case().texture;
  }
  const StrategyInfo& info = strategy_named(task.strategy);
  LimitMeter meter(worker, task, sampling);
  worker.heartbeat().enter("limit " + std::string(info_of(limit).name));
  if (limit == Limit::kAcquireRelease && info.needs(Limit::kKernelImage)) {
    return meter.acquire_release_in_turn(info);
  }
  return {{limit, single_limit(meter, limit, task)}};
}

}  // namespace glclbench
