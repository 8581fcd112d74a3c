#include "bench/measuring/doctor/finding.hpp"

#include <fmt/format.h>

#include <array>

#include "bench/base/text.hpp"

namespace glclbench {

std::string_view name_of(Outcome outcome) {
  constexpr std::array kNames = {"not tried",       "works",        "refused",
                                 "no such texture", "wrong pixels", "wrong sums",
                                 "failed",          "crashed",      "hung"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

Finding finding_of(const Reply& reply, std::string_view next_step) {
  const auto failure = [&](Outcome outcome, const std::string& reason) {
    return Finding{outcome, fmt::format("{}. {}", without_paths(reason), next_step),
                   is_failure(reply.status)};
  };
  switch (reply.status) {
    case Status::kOk:
      if (!reply.probe.damage.empty()) return failure(Outcome::kWrongPixels, reply.probe.damage);
      return {Outcome::kWorks, reply.probe.remark};
    case Status::kUnsupported:
      if (reply.cause == Cause::kImpossible) return {Outcome::kNoSuchTexture};
      return {Outcome::kRefused, without_paths(reply.reason)};
    case Status::kMismatch:
      return failure(Outcome::kWrongPixels, reply.reason);
    case Status::kCrashed:
      return failure(Outcome::kCrashed, reply.reason);
    case Status::kTimeout:
      return failure(Outcome::kHung, reply.reason);
    default:
      return failure(Outcome::kFailed, reply.reason);
  }
}

Status add_aftermath(Finding& finding, WorkerProcess& worker) {
  const std::vector<Reply> failures = worker.take_late_failures();
  if (failures.empty()) return Status::kOk;
  finding.cost_a_process = true;
  if (finding.detail.empty()) {
    finding.detail =
        fmt::format("Afterwards: {}. The result was right; see `glclbench doctor --explain crash`.",
                    without_paths(failures.front().reason));
  }
  return failures.front().status;
}

}  // namespace glclbench
