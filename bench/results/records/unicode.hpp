// Text as editors and shells save it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace glclbench {

// UTF-8, UTF-16 or UTF-32 as UTF-8 without a byte order mark. Text without a mark must start with
// ASCII characters, as JSON and C do.
std::string as_utf8(std::string_view bytes);

// At most `max_bytes` of the text, cut between characters and ending in "..." if it was longer.
std::string shortened(std::string_view text, std::size_t max_bytes);

}  // namespace glclbench
