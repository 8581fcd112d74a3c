#include "bench/results/records/catalogue.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/examples/examples.hpp"
#include "strategies/list.hpp"
#include "strategies/stage.hpp"

namespace glclbench {
namespace {

// In the order of Route and of Marker.
constexpr auto kRouteNames = std::to_array({"gl-only", "host", "sharing", "imported"});
constexpr auto kMarkerNames = std::to_array<std::string_view>(
    {"circle", "square", "diamond", "triangle", "triangle-down", "cross", "plus", "star"});

bool is_colour(std::string_view text) {
  return text.size() == 7 && text.front() == '#' &&
         text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

// Hues a golden angle apart. Brightness wanders too, so that the colours do not run out.
std::string spare_colour(int index) {
  const double hue = index * 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
  const auto channel = [&](int number) {
    return std::lround(125 + 80 * std::cos(hue + number * 2 * std::numbers::pi / 3) +
                       30 * std::sin(index * (number + 1.0)));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
}

// An entry whose colour is missing, or is that of an earlier one, gets a spare one.
void complete_colours(auto& entries) {
  constexpr int kMostTries = 100'000;
  std::set<std::string> taken;
  for (auto& entry : entries) {
    if (!is_colour(entry.colour) || !taken.insert(lower_case(entry.colour)).second)
      entry.colour.clear();
  }
  int next = 0;
  for (auto& entry : entries) {
    if (!entry.colour.empty()) continue;
    do {
      entry.colour = spare_colour(next++);
    } while (!taken.insert(entry.colour).second && next < kMostTries);
  }
}

template <class Entry>
void add_missing(std::vector<Entry>& entries, Entry entry) {
  if (entry_named(entries, entry.name) == nullptr) entries.push_back(std::move(entry));
}

}  // namespace

void complete_catalogue(Results& results) {
  for (const StrategyInfo& info : all_strategies()) {
    add_missing(results.strategies,
                {std::string(info.name), kRouteNames.at(static_cast<std::size_t>(info.route)),
                 std::string(info.summary), std::string(info.look.colour),
                 std::string(kMarkerNames.at(static_cast<std::size_t>(info.look.marker))),
                 has_example(info.name) ? std::optional(std::string(info.name)) : std::nullopt});
  }
  std::set<std::string> named;
  for (const StrategyRecord& strategy : results.strategies) named.insert(strategy.name);
  for (const CaseRecord& record : results.cases) {
    if (!named.insert(record.strategy).second) continue;
    results.strategies.push_back({record.strategy, record.uses_opencl ? "" : kRouteNames.front()});
  }
  for (StrategyRecord& strategy : results.strategies) {
    if (!contains(kMarkerNames, strategy.marker)) strategy.marker = kMarkerNames.front();
  }
  complete_colours(results.strategies);

  for (const StageInfo& info : kStages) {
    add_missing(results.stages, {std::string(info.name), std::string(info.label),
                                 std::string(info.colour), info.copies});
  }
  complete_colours(results.stages);
  for (const LimitInfo& info : kLimits) {
    add_missing(results.limit_kinds,
                {std::string(info.name), std::string(info.group), std::string(info.label)});
  }
}

}  // namespace glclbench
