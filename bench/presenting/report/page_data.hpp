// What the page's scripts draw from.
#pragma once

#include <string>
#include <vector>

#include "bench/presenting/inputs/inputs.hpp"

namespace glclbench {

// JSON without any '<', so that no text in it can end the script element that holds it.
std::string page_data(const std::vector<NamedResults>& runs);

}  // namespace glclbench
