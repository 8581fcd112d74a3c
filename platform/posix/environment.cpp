#include "platform/environment.hpp"

#include <cstdlib>
#include <sstream>

namespace glclbench {

std::string variable(const char* name, const std::string& fallback) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

std::vector<std::string> list_variable(const char* name, const std::string& fallback) {
  std::vector<std::string> items;
  std::istringstream stream(variable(name, fallback));
  for (std::string item; std::getline(stream, item, ':');) {
    if (!item.empty()) items.push_back(item);
  }
  return items;
}

void set_variable(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

}  // namespace glclbench
