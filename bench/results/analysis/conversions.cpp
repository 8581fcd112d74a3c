#include "bench/results/analysis/conversions.hpp"

#include <fmt/format.h>

#include "bench/base/lists.hpp"
#include "bench/results/analysis/wording.hpp"
#include "strategies/stage.hpp"

namespace glclbench {
namespace {

// Less of a leader's time is not worth changing a kernel for.
constexpr double kNotableShare = 0.02;

double stage_us(const CaseRecord& record, Stage stage) {
  const auto found =
      std::ranges::find(record.stages_us, info_of(stage).name, &Stages::value_type::first);
  return found == record.stages_us.end() ? 0 : found->second.value_or(0);
}

double converting_us(const CaseRecord& record) {
  return stage_us(record, Stage::kImageToBuffer) + stage_us(record, Stage::kBufferToImage) +
         stage_us(record, Stage::kConvertOutput);
}

double unconverted_us(const CaseRecord& record) {
  return ranked_us(record) - converting_us(record);
}

// "a kernel that takes the frame as an image"
std::string change_text(const CaseRecord& record) {
  const bool output = stage_us(record, Stage::kConvertOutput) > 0;
  const bool has_image = stage_us(record, Stage::kImageToBuffer) > 0;
  if (!has_image && stage_us(record, Stage::kBufferToImage) == 0)
    return "a kernel that takes the output in the same form as the frame";
  return fmt::format("a kernel that takes the frame{} as {}", output ? " and the output" : "",
                     has_image ? "an image" : "a pointer");
}

// The route that would lead if none had to convert, unless it leads anyway.
const CaseRecord* held_back(const SizeGroup& group, const SizeFinding& size) {
  const CaseRecord* best = size.leaders.front();
  for (const CaseRecord* record : group.cases) {
    if (is_measured(*record) && is_route(*record) && unconverted_us(*record) > 0 &&
        unconverted_us(*record) < unconverted_us(*best))
      best = record;
  }
  return contains(size.leaders, best) ? nullptr : best;
}

}  // namespace

// Of the largest size of which there is something to say.
std::optional<std::string> conversion_note(const Findings& findings) {
  std::optional<std::string> decided, paid;
  for (const SizeFinding& size : findings.sizes) {
    if (size.leaders.empty()) continue;
    const auto group = std::ranges::find_if(findings.series.sizes, [&](const SizeGroup& one) {
      return one.width == size.width && one.height == size.height;
    });
    const CaseRecord& leader = *size.leaders.front();
    const std::string at = dimensions_text(size.width, size.height);
    if (const CaseRecord* rival = held_back(*group, size)) {
      decided = fmt::format(
          "At {} a conversion decides the ranking: {} spends {} on it. With {} it "
          "would lead, about {} ahead of what {} has now.",
          at, route_name(*rival), duration_text(converting_us(*rival)), change_text(*rival),
          duration_text(ranked_us(leader) - unconverted_us(*rival)), route_name(leader));
    } else if (converting_us(leader) > kNotableShare * std::fabs(ranked_us(leader))) {
      paid = fmt::format("At {}, {} spends {} on a conversion, which {} would save.", at,
                         route_name(leader), duration_text(converting_us(leader)),
                         change_text(leader));
    }
  }
  return decided ? decided : paid;
}

}  // namespace glclbench
