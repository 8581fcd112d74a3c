// Remembers the contexts that a driver hung in creating, so that one wait serves all their cases.
#pragma once

#include <fmt/format.h>

#include <map>
#include <optional>

#include "bench/measuring/protocol/messages.hpp"
#include "strategies/list.hpp"

namespace glclbench {

// Of one pair of devices.
class HungContexts {
 public:
  void note(const Reply& reply, Route route) {
    for (const Phase phase : phases_of(route)) {
      Context& context = contexts_[phase];
      if (reply.status == Status::kOk) context = {.worked = true};
      if (reply.status != Status::kTimeout || reply.phase != phase) continue;
      // A context that has worked before gets a second chance.
      if (!std::exchange(context.worked, false)) context.hang = reply.reason;
    }
  }

  // What to report for a case of that route instead of running it, if anything.
  [[nodiscard]] std::optional<Reply> reply_for(Route route) const {
    for (const Phase phase : phases_of(route)) {
      const auto found = contexts_.find(phase);
      if (found == contexts_.end() || found->second.hang.empty()) continue;
      return Reply{Status::kTimeout,
                   fmt::format("not tried, since the driver hung for an earlier case: {}",
                               found->second.hang)};
    }
    return std::nullopt;
  }

 private:
  struct Context {
    bool worked = false;
    std::string hang;
  };

  static std::vector<Phase> phases_of(Route route) {
    if (route == Route::kGlOnly) return {Phase::kOpeningDrivers};
    return {Phase::kOpeningDrivers,
            route == Route::kSharing ? Phase::kSharingContext : Phase::kClContext};
  }

  std::map<Phase, Context> contexts_;
};

}  // namespace glclbench
