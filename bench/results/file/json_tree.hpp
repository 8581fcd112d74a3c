// A result file's bytes as parsed JSON, in time and memory proportional to the text.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace glclbench {

using Parsed = nlohmann::json;

// Only the sections that are read. Throws BadInput.
Parsed parse_tree(std::string_view bytes);

}  // namespace glclbench
