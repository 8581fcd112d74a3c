// Text as editors and shells save it.
#pragma once

#include <string>
#include <string_view>

namespace glclbench {

// UTF-8, UTF-16 or UTF-32 as UTF-8 without a byte order mark. Text without a mark must start with
// ASCII characters, as JSON and C do.
std::string as_utf8(std::string_view bytes);

}  // namespace glclbench
