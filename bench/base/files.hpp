// Reading files with a bound, and writing them so that an earlier one is never left damaged.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "platform/files.hpp"

namespace glclbench {

// A whole file or pipe. Throws BadInput if it cannot be read or holds more than `max_bytes`.
std::string read_file(const std::string& path, std::size_t max_bytes);

// Throws WriteError if write_output() can already be seen to fail for that many bytes.
void check_writable(const std::string& path, std::size_t bytes = 0);

// Replaces the file in one step, or throws WriteError and leaves it as it was. "-" is standard
// output. Links are followed; devices and pipes are written in place.
void write_output(const std::string& path, std::string_view content);

// Whether the two paths lead to one place, which need not exist yet.
bool same_output(const std::string& first, const std::string& second);

// A line on standard error, after the program's name.
void complain(std::string_view message);

// Throws BadInput if writing `output` would replace `input`.
void refuse_overwrite(const std::string& output, const std::string& input);

}  // namespace glclbench
