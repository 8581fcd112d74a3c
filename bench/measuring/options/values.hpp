// The values that options take. Parsers ignore the locale, letter case and surrounding spaces, and
// throw BadInput with what would be accepted.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bench/measuring/options/names.hpp"
#include "bench/measuring/options/options.hpp"

namespace glclbench {

inline constexpr std::string_view kDefaultSizes = "256..4096,1080p,4k";
inline constexpr double kMaxSeconds = 1e6;  // keeps every duration inside std::chrono's range
inline constexpr int kMaxExactSamples = 1'000'000;
inline constexpr double kMaxFrameTimeUs = 1e6;

std::int64_t parse_whole(std::string_view text, std::int64_t least, std::int64_t most);

// Finite and not negative.
double parse_amount(std::string_view text);

// "30", "0.5s" or "200ms", as seconds from 0 to kMaxSeconds.
double parse_seconds(std::string_view text);

// "16.7ms", "500us", "1s" or "60fps", as a positive time in microseconds.
double parse_budget_us(std::string_view text);

// Lists come back in the order given, without repeats.
std::vector<Size> parse_sizes(std::string_view text);
std::vector<int> parse_counts(std::string_view text, int most);  // from 1
// "0", "4ms" or "500us", as whole microseconds up to kMaxFrameTimeUs.
std::vector<double> parse_frame_times_us(std::string_view text);
// "60" or "59.94", from 1 to 1000.
std::vector<double> parse_rates(std::string_view text);
// Ours, such as "rgb8", or GL's, such as "GL_RGB8".
Names parse_formats(std::string_view text);

// "0:3,1:1" or "auto".
Split parse_split(std::string_view text);

// What parse_split() reads back as the same split.
std::string to_text(const Split& split);

}  // namespace glclbench
