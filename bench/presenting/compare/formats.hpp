// A comparison as text.
#pragma once

#include <string>

#include "bench/base/sheet.hpp"
#include "bench/presenting/compare/comparison.hpp"

namespace glclbench {

std::string comparison_text(const Comparison& comparison, SheetStyle style = {});
std::string comparison_json(const Comparison& comparison);

// One sentence on how --fail-slower came out; empty if it was not given.
std::string gate_sentence(const Comparison& comparison);

}  // namespace glclbench
