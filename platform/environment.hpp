// Environment variables.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace glclbench {

using Environment = std::map<std::string, std::string>;

// An empty variable counts as one that is not set.
std::string variable(const char* name, const std::string& fallback = "");
// The entries of a variable such as PATH, without the empty ones.
std::vector<std::string> list_variable(const char* name, const std::string& fallback = "");

void set_variable(const char* name, const std::string& value);

}  // namespace glclbench
