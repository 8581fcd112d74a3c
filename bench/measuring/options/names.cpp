#include "bench/measuring/options/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace glclbench {
namespace {

constexpr std::size_t kLongestEcho = 80;

// Letters to insert, delete, replace or swap with their neighbour.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

std::string_view without_dashes(std::string_view name) {
  return name.substr(std::min(name.find_first_not_of('-'), name.size()));
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpaces);
  if (first == std::string_view::npos) return "";
  return text.substr(first, text.find_last_not_of(kSpaces) - first + 1);
}

std::string as_typed(std::string_view text) {
  return fmt::format("'{}{}'", printable(text.substr(0, kLongestEcho)),
                     text.size() > kLongestEcho ? "..." : "");
}

Names split_list(std::string_view text) {
  Names items;
  std::size_t start = 0;
  int open = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    if (i == text.size() || (text[i] == ',' && open == 0)) {
      items.emplace_back(trimmed(text.substr(start, i - start)));
      start = i + 1;
      if (items.back().empty()) {
        throw BadInput(as_typed(text) + " has an empty item; give a list as a,b,c");
      }
    } else if (text[i] == '(') {
      ++open;
    } else if (text[i] == ')' && open > 0) {
      --open;
    }
  }
  return items;
}

std::string suggestion(std::string_view typed, const Names& candidates) {
  if (typed.size() > kLongestEcho) return "";
  const std::string word = lower_case(without_dashes(typed));
  const std::size_t tolerated = std::clamp<std::size_t>((word.size() + 1) / 3, 1, 3);
  std::string nearest;
  std::size_t least = std::string::npos;
  for (const std::string& candidate : candidates) {
    const std::string name = lower_case(without_dashes(candidate));
    const std::size_t distance = edit_distance(word, name);
    const bool part = word.size() >= 3 && name.find(word) != std::string_view::npos;
    const bool longer = name.size() >= 3 && word.starts_with(name);
    if ((distance <= tolerated || part || longer) && distance < least) {
      least = distance;
      nearest = fmt::format(" (did you mean {}?)", candidate);
    }
  }
  return nearest;
}

std::string parse_name(std::string_view text, const Names& known) {
  std::string name = lower_case(trimmed(text));
  if (!contains(known, name)) {
    throw BadInput(fmt::format("unknown name {}{}; accepted: {}", as_typed(text),
                               suggestion(name, known), fmt::join(known, ", ")));
  }
  return name;
}

Names parse_names(std::string_view text, const Names& known, const Names& also) {
  Names accepted = known;
  accepted.insert(accepted.end(), also.begin(), also.end());
  accepted.emplace_back("all");
  Names names;
  for (const std::string& item : split_list(text)) {
    const std::string name = parse_name(item, accepted);
    for (const std::string& meant : name == "all" ? known : Names{name}) add_once(names, meant);
  }
  return names;
}

}  // namespace glclbench
