#include "bench/measuring/options/kernel_values.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <iomanip>
#include <sstream>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace glclbench {
namespace {

constexpr std::uint64_t kMostBytes = std::uint64_t{1} << 40;
// More than a 32-bit device can count.
constexpr std::uint64_t kMostItems = 0xffffffff;

std::optional<std::uint64_t> count_in(std::string_view text, std::uint64_t most) {
  std::uint64_t count = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, count);
  if (parsed.ec != std::errc() || parsed.ptr != end || count == 0 || count > most)
    return std::nullopt;
  return count;
}

// Empty if it is none.
Extent extent_in(std::string_view text) {
  Extent extent;
  std::uint64_t items = 1;
  for (const std::string& part : parts_of(text, 'x')) {
    const std::optional<std::uint64_t> count = count_in(part, kMostItems / items);
    if (!count || extent.size() == 3) return {};
    items *= extent.emplace_back(*count);
  }
  return extent;
}

}  // namespace

Names parts_of(std::string_view text, char separator) {
  Names parts(1);
  for (const char letter : text) {
    letter == separator ? void(parts.emplace_back()) : parts.back().push_back(letter);
  }
  return parts;
}

Assignments parse_assignments(std::string_view text, std::string_view form) {
  Assignments assignments;
  for (const std::string& item : split_list(text)) {
    const Names sides = parts_of(item, '=');
    if (sides.size() != 2 || trimmed(sides[0]).empty() || trimmed(sides[1]).empty())
      throw BadInput(fmt::format("{} is not {}", as_typed(item), form));
    std::string value = lower_case(sides[1]);
    std::erase(value, ' ');
    assignments[std::string(trimmed(sides[0]))] = value;
  }
  return assignments;
}

std::string to_text(const Assignments& assignments) {
  return joined(
      transformed(assignments, [](const auto& one) { return one.first + "=" + one.second; }), ",");
}

Grid parse_grid(std::string_view text) {
  const Names parts = parts_of(text, '/');
  Grid grid{extent_in(parts.front()), parts.size() == 2 ? extent_in(parts.back()) : Extent()};
  if (grid.global.empty() || (parts.size() > 1 && grid.local.size() != grid.global.size())) {
    throw BadInput(fmt::format(
        "{} is not GLOBAL or GLOBAL/LOCAL, such as 256/64 or 480x272/16x16: both have the same 1 "
        "to 3 dimensions, and from 1 to {} work-items",
        as_typed(text), kMostItems));
  }
  return grid;
}

std::optional<std::uint64_t> bytes_in(std::string_view text) {
  constexpr auto kUnits = std::to_array<std::pair<std::string_view, int>>(
      {{"kb", 10}, {"mb", 20}, {"gb", 30}, {"b", 0}});
  for (const auto& [unit, shift] : kUnits) {
    if (!text.ends_with(unit)) continue;
    const auto count = count_in(text.substr(0, text.size() - unit.size()), kMostBytes >> shift);
    return count ? std::optional(*count << shift) : std::nullopt;
  }
  return std::nullopt;
}

CompilerOptions parse_compiler_options(const std::string& text) {
  CompilerOptions options;
  Names words;
  std::istringstream rest(text);
  while ((rest >> std::ws).good()) {
    const std::streampos start = rest.tellg();
    std::string word;
    rest >> word;
    if (!word.starts_with("-I")) {
      words.push_back(word);
      continue;
    }
    rest.clear();
    rest.seekg(start + std::streamoff(2));
    // A backslash belongs to a path on Windows.
    if (!(rest >> std::quoted(word, '"', '\0'))) throw BadInput("-I needs a folder");
    options.folders.push_back(word);
  }
  options.text = joined(words, " ");
  return options;
}

}  // namespace glclbench
