#include "bench/measuring/worker/paced_turns.hpp"

#include <algorithm>
#include <cmath>

#include "bench/results/records/statistics.hpp"
#include "strategies/support/trace.hpp"

namespace glclbench {

void PacedTurns::add(std::span<const PacedFrame> routed, std::span<const PacedFrame> bare) {
  for (const PacedFrame& frame : routed) {
    delays_us_.push_back(frame.delay_us());
    answers_us_.push_back(in_microseconds(frame.answered - frame.tick));
    held_us_.push_back(frame.held_us);
    for (const PacedFrame& other : bare) {
      in_calls_us_.push_back(frame.rendering_us - other.rendering_us);
      after_calls_us_.push_back(frame.after_rendering_calls_us() -
                                other.after_rendering_calls_us());
    }
  }
  for (const PacedFrame& frame : bare) bare_us_.push_back(frame.delay_us());
}

void PacedTurns::fill(Repetition& result, double period_us) const {
  const auto count = static_cast<double>(delays_us_.size());
  const auto late = std::ranges::count_if(delays_us_, [&](double us) { return us > period_us; });
  result.samples_us = delays_us_;
  result.figure_us = median(delays_us_);
  result.worst_us = std::ranges::max(delays_us_);
  result.late_share = static_cast<double>(late) / count;
  result.answer_us = median(answers_us_);
  result.answer_p95_us = quantile(answers_us_, 0.95);

  // The quantiles of a median's 95% interval.
  const double reach = std::min(0.5, 1 / std::sqrt(count)), low = 0.5 - reach, high = 0.5 + reach;
  // A shared host's speed at GL's calls swings by as much as a route costs. So a route is charged
  // for slowing the rendering's calls only as far as that interval shows it.
  const double slowed_us = std::max(0.0, quantile(in_calls_us_, low));
  const double rest_us = result.figure_us - median(after_calls_us_) - slowed_us;
  // Frames that scatter widely must not leave the rendering no time at all.
  result.render_us = std::max(rest_us, std::ranges::min(bare_us_) / 2);
  result.cost_us = result.figure_us - *result.render_us;
  result.held_us = median(held_us_) + slowed_us;
  result.doubt_us = (quantile(after_calls_us_, high) - quantile(after_calls_us_, low)) / 2;
}

}  // namespace glclbench
