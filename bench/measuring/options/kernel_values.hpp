// The values of the options that go with --kernel. Parsers throw BadInput with what to write.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "bench/measuring/options/names.hpp"
#include "strategies/programs/program.hpp"

namespace glclbench {

// Values in lower case and without spaces, by the name of a parameter or a kernel.
using Assignments = std::map<std::string, std::string>;

// "n=8,bins=1KB". A name's last value counts. `form` is for the message.
Assignments parse_assignments(std::string_view text, std::string_view form);
// What that reads back as the same.
std::string to_text(const Assignments& assignments);

struct Grid {
  Extent global, local;
};
// "256/64", "480x270/16x16" or "256".
Grid parse_grid(std::string_view text);

// "1b", "4kb" or "8mb", in powers of 1024. None for anything else.
std::optional<std::uint64_t> bytes_in(std::string_view text);

// The parts between a separator, empty ones too.
Names parts_of(std::string_view text, char separator);

// Headers are read before any compiler runs, and a result file holds no path. So the folders of
// `-I` are taken out of the options.
struct CompilerOptions {
  std::string text;
  Names folders;
};
CompilerOptions parse_compiler_options(const std::string& text);

}  // namespace glclbench
