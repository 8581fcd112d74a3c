#include "platform/environment.hpp"

#include <cstdlib>

#include "platform/windows/win32.hpp"

namespace glclbench {

std::string variable(const char* name, const std::string& fallback) {
  const wchar_t* value = _wgetenv(wide(name).c_str());
  return value != nullptr && *value != L'\0' ? utf8(value) : fallback;
}

}  // namespace glclbench
