// Every text is either refused with a printable message, or gives a value within its limits.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/options/names.hpp"
#include "bench/measuring/options/values.hpp"

namespace glclbench {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

template <typename Item>
void require_distinct(const std::vector<Item>& items) {
  require(!items.empty());
  for (const Item& item : items) require(std::count(items.begin(), items.end(), item) == 1);
}

void check_sizes(std::string_view text) {
  const std::vector<Size> sizes = parse_sizes(text);
  require_distinct(sizes);
  for (const Size size : sizes) {
    require(std::min(size.width, size.height) >= 1 && size.pixels() <= kMaxPixels);
    require(std::max(size.width, size.height) <= kMaxSide);
    require(parse_sizes(fmt::format("{}x{}", size.width, size.height)) == std::vector{size});
  }
}

void check_names(std::string_view text) {
  const Names names = parse_names(text, {"r8", "pbo-write"}, {"hardware"});
  require_distinct(names);
  for (const std::string& name : names) {
    require(name == "r8" || name == "pbo-write" || name == "hardware");
  }
}

void check_counts(std::string_view text) {
  const std::vector<int> counts = parse_counts(text, 16);
  require_distinct(counts);
  for (const int count : counts) require(count >= 1 && count <= 16);
}

void check_frame_times(std::string_view text) {
  const std::vector<double> times = parse_frame_times_us(text);
  require_distinct(times);
  for (const double us : times)
    require(!std::signbit(us) && us == std::round(us) && us <= kMaxFrameTimeUs);
}

void check_formats(std::string_view text) {
  const Names formats = parse_formats(text);
  require_distinct(formats);
  for (const std::string& name : formats) require(format_named(name).name == name);
}

void check_split(std::string_view text) {
  const Split split = parse_split(text);
  require(split.shares.size() != 1);
  double total = 0;
  for (const SplitShare& share : split.shares) total += share.weight;
  for (const SplitShare& share : split.shares) {
    require(share.device >= 0 && share.weight / total > 0 && share.weight < total);
  }
  // A refusal of its own text must not pass for a refusal of the input.
  try {
    require(parse_split(to_text(split)).shares == split.shares);
  } catch (const BadInput&) {
    std::abort();
  }
}

void check_budget(std::string_view text) {
  const double us = parse_budget_us(text);
  require(us > 0 && us <= kMaxSeconds * 1e6);
}

void check_seconds(std::string_view text) {
  const double seconds = parse_seconds(text);
  require(!std::signbit(seconds) && seconds <= kMaxSeconds);
}

void check_amount(std::string_view text) {
  const double amount = parse_amount(text);
  require(std::isfinite(amount) && !std::signbit(amount));
}

}  // namespace
}  // namespace glclbench

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace glclbench;
  for (const auto check : {check_sizes, check_names, check_counts, check_frame_times, check_formats,
                           check_split, check_budget, check_seconds, check_amount}) {
    try {
      check({reinterpret_cast<const char*>(data), size});
    } catch (const BadInput& error) {
      const std::string message = error.what();
      require(!message.empty() && printable(message) == message);
    }
  }
  return 0;
}
