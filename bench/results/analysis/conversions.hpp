// What it costs that a user's kernel takes an image where a route has a buffer, or the reverse.
#pragma once

#include <optional>
#include <string>

#include "bench/results/analysis/findings.hpp"

namespace glclbench {

// A sentence, if a conversion keeps a route from the lead at some size, or the leader pays for one.
std::optional<std::string> conversion_note(const Findings& findings);

}  // namespace glclbench
