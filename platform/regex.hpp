// POSIX extended regular expressions.
#pragma once

#include <functional>
#include <string>

namespace glclbench {

// Whether the expression matches anywhere in a text.
using Regex = std::function<bool(const std::string& text)>;

// Throws std::invalid_argument with the cause.
Regex compile_regex(const std::string& expression);

}  // namespace glclbench
