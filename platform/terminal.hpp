// Standard output and standard error.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace glclbench {

enum class Stream { kOutput = 1, kError = 2 };

// The width of the terminal that shows the stream. None if it goes elsewhere, or to a terminal that
// cannot colour or redraw a line.
std::optional<std::size_t> terminal_columns(Stream stream);

// Never fails: a standard error that is closed or full is no reason to give up.
void write_to_stderr(std::string_view text);

}  // namespace glclbench
