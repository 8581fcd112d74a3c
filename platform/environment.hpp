// Environment variables.
#pragma once

#include <map>
#include <string>

namespace glclbench {

using Environment = std::map<std::string, std::string>;

// An empty variable counts as one that is not set.
std::string variable(const char* name, const std::string& fallback = "");

}  // namespace glclbench
