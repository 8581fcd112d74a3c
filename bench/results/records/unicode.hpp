// Text as editors and shells save it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace glclbench {

// UTF-16 or UTF-32 that starts with a byte order mark or an ASCII character, as UTF-8; none for
// any other bytes. Broken characters, as at the end of a cut-off file, are dropped.
std::optional<std::string> wide_text_as_utf8(std::string_view bytes);

// At most `max_bytes` of the text, cut between characters and ending in "..." if it was longer.
std::string shortened(std::string_view text, std::size_t max_bytes);

}  // namespace glclbench
