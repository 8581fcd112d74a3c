// The rows of advice.cpp's two tables that differ between systems.
#pragma once

#include <span>
#include <string_view>
#include <utility>

#include "gpu/advice.hpp"

namespace glclbench {

struct Refusal {
  std::string_view call;  // the start of its name
  int code;               // 0 for any
  std::string_view advice;
};

using AdviceRows = std::span<const std::pair<int, Advice>>;
using RefusalRows = std::span<const Refusal>;

AdviceRows system_advice();
RefusalRows system_refusals();

}  // namespace glclbench
