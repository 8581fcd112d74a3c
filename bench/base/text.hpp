// Text from users, files and drivers, made safe for where it goes.
#pragma once

#include <string>
#include <string_view>

namespace glclbench {

// Valid UTF-8 on one line: control characters and stray bytes become visible escapes.
std::string printable(std::string_view text);

// One word for a POSIX shell, quoted only where needed.
std::string shell_word(std::string_view text);

// The text with every absolute path cut down to its last component.
std::string without_paths(std::string_view text);

// ASCII letters in lower case, whatever the locale.
std::string lower_case(std::string_view text);

}  // namespace glclbench
