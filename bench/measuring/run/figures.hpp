// A case's figures and flags, from its repetitions.
#pragma once

#include <span>

#include "bench/measuring/protocol/messages.hpp"

namespace glclbench {

void fill_figures(CaseRecord& record, std::span<const Repetition> repetitions);

}  // namespace glclbench
