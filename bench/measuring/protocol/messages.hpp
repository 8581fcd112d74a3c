// What the supervisor asks of a worker, and what comes back.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/records/records.hpp"
#include "gpu/cause.hpp"
#include "gpu/devices.hpp"
#include "gpu/format.hpp"
#include "platform/process.hpp"
#include "strategies/limit.hpp"
#include "strategies/programs/program.hpp"

namespace glclbench {

// The argument that makes the program a worker.
inline constexpr const char* kWorkerFlag = "--worker";

// The devices of a worker. They stay the same for its whole life.
struct WorkerDrivers {
  GlAccess gl;
  std::vector<ClDevice> cl;  // several for a split
};

struct Task : Case {
  std::uint32_t seed = 1;
  std::vector<double> weights;  // of a split's devices; empty to find them by measuring
  std::string kernel_source, kernel_options;  // of the user's kernel, where `kernel` is set
  Program program;                            // if that is a file of kernels
};

// What the cases with the same frames and answers have in common.
Case frames_of(const Case& of);

struct Sampling {
  int least = 10;
  int least_if_fast = 50;  // where a sample takes under a millisecond
  double least_time_s = 0;
  double cap_s = 0.05;  // for warming up, and again for reaching the precision goal
  bool exact = false;   // take `least` samples, no more
  double least_warm_up_s = 0;
  bool stages = true;               // whether frames are traced after the timed ones
  std::optional<double> yardstick;  // if one is to be read after them, its `groups`, or 0 at first
};

// One repetition of a limit.
struct LimitTime {
  double median_us = 0, p05_us = 0;
};

// The times of some fixed work, right after a case's timed frames. A software GL has only the
// host's.
struct Yardstick {
  double groups = 0;   // the amount of work on the GPU
  double gpu_us = 0;   // that work, on the host's clock
  double wait_us = 0;  // a trivial dispatch
  double host_us = 0;  // a copy in the host's memory
};

enum class Ask {
  kListCl,      // the devices of drivers.cl[0].library
  kDescribeGl,  // the device behind drivers.gl
  kTakeImages,  // the user's input and reference follow as raw bytes, in task.format and size
  kTry,         // a few checked frames of the task
  kMeasure,     // one repetition of the task
  kLimit,       // the time of `limit`
  kSaveDiff,    // the difference image, to the path in `argument`
  kCheckCl,     // OpenCL alone: add two vectors
  kProbe,       // the doctor's `probe`, on the task's format, size and kind of texture
  // For a user's kernel:
  kExamineKernel,   // its `program` as declared, and in `reason` the compiler's log
  kRehearseKernel,  // it alone, on the task's frames
  kSaveOutput,      // its result's bytes, to the path in `argument`
  kSavePicture,     // the same as a PNG
};

enum class Probe {
  kContextInfo,  // clGetGLContextInfoKHR
  kContext,      // a context that shares
  kRead,         // a shared texture, from GL to OpenCL
  kWrite,        // the same, from OpenCL to GL
  kBuffer,       // a shared buffer
};

struct ProbeResult {
  std::string remark;
  std::string damage;                   // empty if the pixels were right
  std::vector<std::string> properties;  // of a context that shares
};

struct Request {
  Ask ask = Ask::kMeasure;
  WorkerDrivers drivers;
  Task task;
  Sampling sampling;
  std::string argument;
  Limit limit{};
  std::string name;  // of the case or the limit, as the user sees it
  Probe probe{};
  std::string solved;  // from an earlier reply for the same frames_of()
};

struct Repetition : Figures {
  double figure_us = 0;   // what its clock makes of the samples
  double doubt_us = 0;    // how far that could be off
  std::vector<int> rows;  // of each device of a split
  Yardstick yardstick;

  // Puts each of a route's notes into the field of its name. Throws if there is none.
  void take(std::map<std::string, std::string> notes);
};

// How far a worker has come.
enum class Phase { kStarting, kOpeningDrivers, kClContext, kSharingContext, kWorking };

struct Reply {
  Status status = Status::kOk;
  std::string reason;
  Cause cause = Cause::kNone;     // of an unsupported request
  Phase phase = Phase::kWorking;  // in which it failed, crashed or hung

  Repetition repetition;
  std::map<Limit, LimitTime> limits;
  GlDevice gl;
  int egl_devices = 0;
  std::vector<ClDevice> cl;
  std::vector<std::string> empty_platforms;
  std::string loader;
  ProbeResult probe;
  Program program;
  std::string solved;  // what the CPU reference found, in a form that only a worker reads
};

// A worker answers a request with signs of life, then the reply, and then, when it has released
// what the request needed, with `done`.
struct Message {
  std::string stage;  // for messages
  Phase phase = Phase::kWorking;
  std::optional<Reply> reply;
  bool done = false;
};

// The supervisor's side. False, or none, if the worker is gone.
bool send_request(Process& worker, const Request& request);
bool send_end_of_requests(Process& worker);
std::optional<Message> receive_message(Process& worker);

// The worker's side. None after the last request.
std::optional<Request> receive_request();
bool send_message(const Message& message);

}  // namespace glclbench
