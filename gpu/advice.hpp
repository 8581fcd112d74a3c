// The classic errors of GL/CL sharing: what causes them, and what to do.
#pragma once

#include <optional>
#include <string_view>

namespace glclbench {

struct Advice {
  std::string_view cause, next_step;
  std::string_view example;  // the stand-alone example that does it right, if one does
};

// For a programmer whose own code got the error. None for errors with no classic cause.
std::optional<Advice> cl_error_advice(int code);

// What it means when a driver answers so to a call that was made by the rules: one sentence, or two
// where a setting may help. It names no route, since only a trial shows which one works.
std::string_view refusal_advice(std::string_view call, int code);

}  // namespace glclbench
