// What one of the doctor's checks found.
#pragma once

#include <string>
#include <string_view>

#include "bench/measuring/supervisor/worker_process.hpp"

namespace glclbench {

enum class Outcome {
  kNotTried,
  kWorks,
  kRefused,
  kNoSuchTexture,
  kWrongPixels,
  kWrongSums,
  kFailed,
  kCrashed,
  kHung,
};

struct Finding {
  Outcome outcome = Outcome::kNotTried;
  std::string detail;  // of a failure, even one after kWorks: the call, the error and a next step
  bool cost_a_process = false;
};

// As the JSON has it: "works", "refused", "wrong pixels" and so on.
std::string_view name_of(Outcome outcome);

// `next_step` follows the reason of a failure. A refusal brings its own.
Finding finding_of(const Reply& reply, std::string_view next_step);

// Notes a failure that came after the check had passed, and returns how the process ended.
Status add_aftermath(Finding& finding, WorkerProcess& worker);

// A driver that makes no progress for this long counts as hung. While it starts or builds a kernel
// it gets longer: its first start may compile a whole library.
inline constexpr double kDoctorPatienceSeconds = 5;
inline constexpr double kCompilePatienceSeconds = 30;

}  // namespace glclbench
