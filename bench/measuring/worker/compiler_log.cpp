#include "bench/measuring/worker/compiler_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "strategies/programs/program.hpp"

namespace glclbench {
namespace {

constexpr std::string_view kDigits = "0123456789";

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
}

// Not every compiler follows #line. One that does not names lines of the whole source, as
// NAME:LINE:COLUMN. The user's are `count` lines from `first`.
std::string with_user_place(const std::string& line, long first, long count) {
  for (std::size_t colon = 0; (colon = line.find(':', colon + 1)) != std::string::npos;) {
    const std::size_t end = line.find_first_not_of(kDigits, colon + 1);
    const std::size_t digits = end - colon - 1;
    if (end == std::string::npos || digits == 0 || digits > 8 || line[end] != ':' ||
        line.find_first_of(kDigits, end) != end + 1)
      continue;
    const long number = std::stol(line.substr(colon + 1, digits)) - first + 1;
    if (number < 1 || number > count || line.substr(0, colon).ends_with(".h")) break;
    const std::size_t name = line.rfind(' ', colon) + 1;
    return fmt::format("{}{}{}{}", line.substr(0, name), kUserPlace, number, line.substr(end));
  }
  return line;
}

// PoCL adds where a macro was defined, which may be in its own temporary file.
void drop_foreign_spelling(std::string& line) {
  const std::size_t start = line.find(" <Spelling=");
  const std::size_t end = line.find('>', start);
  if (end != std::string::npos && line.find(kUserPlace, start) > end)
    line.erase(start, end + 1 - start);
}

}  // namespace

// A work-item calls `process` for several pixels, which need not lie at its own place.
std::string work_item_warnings() {
  std::string text = R"(
size_t __attribute__((deprecated("a work-item is no pixel here: use process's int2 parameter")))
glcl_work_item(uint dimension) { return 0; }
)";
  for (const char* function : {"get_global_id", "get_local_id", "get_group_id", "get_global_size"})
    text += fmt::format("#undef {0}\n#define {0} glcl_work_item\n", function);
  return text;
}

std::string log_for_user(const std::string& log, const std::string& source,
                         const std::string& text) {
  const bool follows_line = log.find(kUserPlace) != std::string::npos;
  const long first = 2 + std::count(source.begin(), source.begin() + source.find(kUserLines), '\n');
  const long count = std::ranges::count(text, '\n');
  std::istringstream lines(log);
  std::string placed;
  for (std::string line; std::getline(lines, line);) {
    drop_foreign_spelling(line);
    placed += (follows_line ? line : with_user_place(line, first, count)) + '\n';
  }
  replace_all(placed, "'glcl_work_item' is deprecated: ", "");
  return placed;
}

std::string as_warnings(std::string log) {
  replace_all(log, "error: ", "warning: ");
  replace_all(log, "[-Werror,", "[");
  return log;
}

}  // namespace glclbench
