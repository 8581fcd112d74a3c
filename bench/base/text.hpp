// Text from users, files and drivers, made safe for where it goes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "platform/system.hpp"

namespace glclbench {

// UTF-8, UTF-16 or UTF-32 as UTF-8 without a byte order mark. Text without a mark must start with
// ASCII characters, as JSON and C do.
std::string as_utf8(std::string_view bytes);

// Valid UTF-8 on one line: control characters and stray bytes become visible escapes.
std::string printable(std::string_view text);

// printable(), with nothing that Markdown or its HTML would act on.
std::string markdown_text(std::string_view text);
// printable(), as a code span of Markdown.
std::string markdown_code(std::string_view text);

// printable(), for an element or a quoted attribute of XML.
std::string xml_text(std::string_view text);

// One cell of RFC 4180, which no spreadsheet takes for a formula.
std::string csv_text(std::string_view text);

// JSON that cannot end the HTML <script> element that holds it.
std::string script_json(std::string_view json);

// One word of a command, quoted only where needed.
std::string shell_word(std::string_view text, Shell shell = this_system().shell);
// `--name value` in a command. Unlike a word alone, it holds any value together in PowerShell.
std::string shell_option(std::string_view name, std::string_view value,
                         Shell shell = this_system().shell);

// The text with every path cut down to its last component.
std::string without_paths(std::string_view text);

// Only ASCII letters change, whatever the locale.
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

// At most `max_bytes` of the text, cut between characters and ending in "..." if it was longer.
std::string shortened(std::string_view text, std::size_t max_bytes);

}  // namespace glclbench
