#include "bench/presenting/terminal/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/base/sheet.hpp"
#include "bench/base/text.hpp"

namespace glclbench {
namespace {

constexpr double kSecondsBetweenRedraws = 0.1;

// Empty until there is enough to go by.
std::string time_left(double fraction, double elapsed_s) {
  if (fraction < 0.02 || fraction >= 1 || elapsed_s < 1) return "";
  const auto seconds = static_cast<long>(std::ceil(elapsed_s * (1 - fraction) / fraction));
  if (seconds < 60) return fmt::format("{} s left", seconds);
  if (seconds < 3600) return fmt::format("{} min {:02} s left", seconds / 60, seconds % 60);
  return fmt::format("{} h {:02} min left", seconds / 3600, seconds / 60 % 60);
}

}  // namespace

std::string ProgressText::update(double fraction_done, std::string_view what, double elapsed_s,
                                 std::optional<std::size_t> columns) {
  const double fraction = fraction_done > 0 ? std::min(fraction_done, 1.0) : 0;
  const int percent = static_cast<int>(fraction * 100);
  if (!columns) {
    if (percent / 10 <= tenths_said_) return "";
    tenths_said_ = percent / 10;
    const std::string left = time_left(fraction, elapsed_s);
    return fmt::format("{:3}%{}{}  {}\n", percent, left.empty() ? "" : ", ", left, printable(what));
  }
  if (!bar_.empty() && elapsed_s - drawn_at_s_ < kSecondsBetweenRedraws) return "";
  drawn_at_s_ = elapsed_s;
  // Writing into the last column makes some terminals start a new line.
  const std::size_t room = std::max<std::size_t>(*columns, 2) - 1;
  const std::size_t cells = std::min<std::size_t>(room / 4, 24);
  const std::string filled(static_cast<std::size_t>(fraction * static_cast<double>(cells)), '#');
  const std::string whole = fmt::format("[{:-<{}}] {:3}%  {:9}  {}", filled, cells, percent,
                                        time_left(fraction, elapsed_s), printable(what));
  bar_ = fmt::format("{:{}}", clipped(whole, room), room);
  return "\r" + bar_;
}

std::string ProgressText::wipe() const {
  return bar_.empty() ? "" : "\r" + std::string(columns_of(bar_), ' ') + "\r";
}

std::string ProgressText::message(std::string_view line) {
  return wipe() + printable(line) + "\n" + bar_;
}

std::string ProgressText::finish() {
  std::string bytes = wipe();
  bar_.clear();
  return bytes;
}

void Progress::update(double fraction_done, std::string_view what) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  write_to_stderr(
      text_.update(fraction_done, what, elapsed.count(), terminal_columns(Stream::kError)));
}

}  // namespace glclbench
