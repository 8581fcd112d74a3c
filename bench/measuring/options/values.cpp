#include "bench/measuring/options/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace glclbench {
namespace {

constexpr std::array<std::pair<std::string_view, Size>, 5> kNamedSizes = {{
    {"720p", {1280, 720}},
    {"1080p", {1920, 1080}},
    {"1440p", {2560, 1440}},
    {"4k", {3840, 2160}},
    {"8k", {7680, 4320}},
}};

// A unit comes before those that it ends with. The micro sign and the Greek mu look alike.
constexpr std::array<std::pair<std::string_view, double>, 5> kMicrosecondsPerUnit = {
    {{"ms", 1e3}, {"us", 1}, {"\u00b5s", 1}, {"\u03bcs", 1}, {"s", 1e6}}};

constexpr std::string_view kAllFrameTimes = "0,4ms", kAllRates = "30,60,120";

template <typename Number>
std::optional<Number> number_in(std::string_view text) {
  text = trimmed(text);
  Number number{};
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
  return number;
}

std::optional<double> amount_in(std::string_view text) {
  const auto number = number_in<double>(text);
  if (!number || !std::isfinite(*number) || *number < 0) return std::nullopt;
  return std::fabs(*number);  // -0 would show in case names
}

std::optional<double> amount_before(std::string_view unit, std::string_view text) {
  if (!text.ends_with(unit)) return std::nullopt;
  return amount_in(text.substr(0, text.size() - unit.size()));
}

std::optional<double> microseconds_in(std::string_view text) {
  for (const auto& [unit, scale] : kMicrosecondsPerUnit) {
    if (const auto amount = amount_before(unit, text)) return *amount * scale;
  }
  return std::nullopt;
}

struct Halves {
  std::string_view left, right;
};

std::optional<Halves> cut_at(std::string_view separator, std::string_view text) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos) return std::nullopt;
  return Halves{text.substr(0, at), text.substr(at + separator.size())};
}

// `item` is the whole size that `text` is a side of.
int side_in(std::string_view text, std::string_view item) {
  text = trimmed(text);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) {
    Names names = {"all"};
    for (const auto& named : kNamedSizes) names.emplace_back(named.first);
    throw BadInput(fmt::format("{} is not a size{}; accepted: 512, 1920x1080, 256..4096, {}",
                               as_typed(item), suggestion(item, names), fmt::join(names, ", ")));
  }
  const auto side = number_in<int>(text);
  if (!side || *side < 1 || *side > kMaxSide) {
    throw BadInput(
        fmt::format("{} is out of range; a side is 1 to {} pixels", as_typed(item), kMaxSide));
  }
  return *side;
}

std::vector<Size> sizes_in(const std::string& item) {
  if (item == "all") return parse_sizes(kDefaultSizes);
  for (const auto& [name, size] : kNamedSizes) {
    if (item == name) return {size};
  }
  if (const auto range = cut_at("..", item)) {
    const int first = side_in(range->left, item);
    const int last = side_in(range->right, item);
    if (first > last) {
      throw BadInput(fmt::format("{} runs backwards; give {}..{}", as_typed(item), last, first));
    }
    std::vector<Size> sizes;
    for (int side = first; side <= last; side *= 2) sizes.push_back({side, side});
    return sizes;
  }
  for (const std::string_view times : {"x", "\u00d7"}) {
    if (const auto sides = cut_at(times, item)) {
      return {Size{side_in(sides->left, item), side_in(sides->right, item)}};
    }
  }
  const int side = side_in(item, item);
  return {Size{side, side}};
}

SplitShare share_in(std::string_view item) {
  // Bounded, so that sums and ratios of weights stay finite.
  constexpr double kLeastWeight = 1e-6;
  constexpr double kMostWeight = 1e6;
  const auto halves = cut_at(":", item);
  const auto device = halves ? number_in<int>(halves->left) : std::nullopt;
  const auto weight = halves ? amount_in(halves->right) : std::nullopt;
  if (!device || *device < 0 || !weight || *weight < kLeastWeight || *weight > kMostWeight) {
    throw BadInput(
        fmt::format("{} is not a CL device's index with a positive weight (0.000001 to 1000000){}; "
                    "accepted: a list such as 0:3,1:1, or auto",
                    as_typed(item), suggestion(item, {"auto"})));
  }
  return {*device, *weight};
}

}  // namespace

std::int64_t parse_whole(std::string_view text, std::int64_t least, std::int64_t most) {
  const auto number = number_in<std::int64_t>(text);
  if (!number || *number < least || *number > most) {
    throw BadInput(
        fmt::format("{} is not a whole number from {} to {}", as_typed(text), least, most));
  }
  return *number;
}

double parse_amount(std::string_view text) {
  if (const auto amount = amount_in(text)) return *amount;
  throw BadInput(as_typed(text) + " is not a finite number of 0 or more, such as 2 or 0.5");
}

double parse_seconds(std::string_view text) {
  std::optional<double> seconds = amount_in(text);
  if (const auto us = microseconds_in(lower_case(trimmed(text)))) seconds = *us / 1e6;
  if (!seconds || *seconds > kMaxSeconds) {
    throw BadInput(fmt::format("{} is not a time of at most {:.0f} seconds, such as 30 or 0.5s",
                               as_typed(text), kMaxSeconds));
  }
  return *seconds;
}

double parse_budget_us(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  std::optional<double> us = microseconds_in(word);
  if (const auto rate = amount_before("fps", word); rate && *rate > 0) us = 1e6 / *rate;
  if (!us || *us <= 0 || *us > kMaxSeconds * 1e6) {
    throw BadInput(as_typed(text) +
                   " is not a positive time with its unit, such as 16.7ms, 500us, 1s or 60fps");
  }
  return *us;
}

std::vector<Size> parse_sizes(std::string_view text) {
  std::vector<Size> sizes;
  std::set<std::pair<int, int>> seen;
  for (const std::string& item : split_list(text)) {
    for (const Size size : sizes_in(lower_case(item))) {
      if (size.pixels() > kMaxPixels) {
        throw BadInput(fmt::format("{}x{} has {} pixels; the maximum is 2^28 = {}", size.width,
                                   size.height, size.pixels(), kMaxPixels));
      }
      if (seen.emplace(size.width, size.height).second) sizes.push_back(size);
    }
  }
  return sizes;
}

std::vector<int> parse_counts(std::string_view text, int most) {
  std::vector<int> counts;
  for (const std::string& item : split_list(text)) {
    const bool all = lower_case(item) == "all";
    const int first = all ? 1 : static_cast<int>(parse_whole(item, 1, most));
    for (int count = first; count <= (all ? most : first); ++count) add_once(counts, count);
  }
  return counts;
}

std::vector<double> parse_frame_times_us(std::string_view text) {
  std::vector<double> times;
  for (const std::string& item : split_list(text)) {
    const std::string word = lower_case(item);
    if (word == "all") {
      for (const double us : parse_frame_times_us(kAllFrameTimes)) add_once(times, us);
      continue;
    }
    const std::optional<double> us = amount_in(word) == 0.0 ? 0.0 : microseconds_in(word);
    if (!us || (*us > 0 && *us < 1) || *us > kMaxFrameTimeUs) {
      throw BadInput(as_typed(item) +
                     " is not 0, or a time from 1us to 1s with its unit, such as 4ms or 500us");
    }
    add_once(times, std::round(*us));
  }
  return times;
}

std::vector<double> parse_rates(std::string_view text) {
  std::vector<double> rates;
  for (const std::string& item : split_list(text)) {
    const std::string word = lower_case(item);
    if (word == "all") {
      for (const double rate : parse_rates(kAllRates)) add_once(rates, rate);
      continue;
    }
    const std::optional<double> rate = amount_in(word);
    if (!rate || *rate < 1 || *rate > 1000) {
      throw BadInput(as_typed(item) + " is not a number from 1 to 1000, such as 60 or 59.94");
    }
    add_once(rates, *rate);
  }
  return rates;
}

Names parse_formats(std::string_view text) {
  Names items = split_list(text);
  for (std::string& item : items) {
    const std::string name = upper_case(item);
    const auto found = std::ranges::find_if(kFormats, [&](const Format& format) {
      return format.gl_name == name || format.gl_name == "GL_" + name;
    });
    if (found != kFormats.end()) item = found->name;
  }
  return parse_names(joined(items, ","), names_in(kFormats));
}

Split parse_split(std::string_view text) {
  Split split;
  if (lower_case(trimmed(text)) == "auto") return split;
  std::set<int> seen;
  for (const std::string& item : split_list(text)) {
    if (lower_case(item) == "auto") throw BadInput("give auto alone, or a list such as 0:3,1:1");
    const SplitShare share = share_in(item);
    if (!seen.insert(share.device).second) {
      throw BadInput(fmt::format("device {} is named twice; name each device once", share.device));
    }
    split.shares.push_back(share);
  }
  if (split.shares.size() < 2) {
    throw BadInput(as_typed(text) + " names one device; a split needs two or more, as in 0:3,1:1");
  }
  return split;
}

std::string to_text(const Split& split) {
  const auto text = [](SplitShare share) {
    return fmt::format("{}:{}", share.device, share.weight);
  };
  return split.shares.empty() ? "auto" : joined(transformed(split.shares, text), ",");
}

}  // namespace glclbench
