#include "platform/environment.hpp"

#include <cstdlib>

namespace glclbench {

std::string variable(const char* name, const std::string& fallback) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

}  // namespace glclbench
