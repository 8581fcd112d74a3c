#include "bench/presenting/report/judgements.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

// Any device can be made the baseline, so without a limit the work would grow with their square.
constexpr std::size_t kMostPageBaselines = 200;

// Files hold no host name, so a machine is known by its hardware. Without a GPU's UUID twins look
// alike, and runs of one day under different labels are taken for different machines.
void number_machines(std::span<PageDevice> devices) {
  const auto hardware_of = [](const PageDevice& of) { return of.pair().machine(of.context()); };
  std::map<std::pair<std::string, std::string>, std::string> label_of_day;
  std::set<std::string> with_twins;
  for (const PageDevice& device : devices) {
    if (has_own_uuid(device.pair().gl) || has_own_uuid(device.pair().cl)) continue;
    const ContextRecord& context = device.context();
    const std::pair day(hardware_of(device), context.date.substr(0, context.date.find('T')));
    if (label_of_day.try_emplace(day, context.label).first->second != context.label) {
      with_twins.insert(day.first);
    }
  }
  std::map<std::pair<std::string, std::string>, std::size_t> numbers;
  for (PageDevice& device : devices) {
    const std::string hardware = hardware_of(device);
    const std::string label = with_twins.contains(hardware) ? device.context().label : "";
    device.machine = numbers.try_emplace({hardware, label}, numbers.size()).first->second;
  }
}

// One device's part in one job at one size.
struct Entrant {
  std::size_t index = 0;
  const PageDevice* device = nullptr;
  const SizeGroup* group = nullptr;
  const SizeFinding* finding = nullptr;  // null if nothing was measured
  std::string method;

  [[nodiscard]] bool sound() const { return finding != nullptr && !finding->disturbed; }
  [[nodiscard]] const CaseRecord* best() const {
    return sound() && !finding->leaders.empty() ? finding->leaders.front() : nullptr;
  }
};

const SizeFinding* finding_for(const Findings& findings, const SizeGroup& group) {
  const auto found = std::ranges::find_if(findings.sizes, [&](const SizeFinding& size) {
    return size.width == group.width && size.height == group.height;
  });
  return found == findings.sizes.end() ? nullptr : &*found;
}

std::optional<Verdict> verdict_unless_barred(const CaseRecord* baseline, const CaseRecord* other,
                                             bool same_method) {
  if (baseline == nullptr || other == nullptr) return std::nullopt;
  if (!is_measured(*baseline) || !is_measured(*other)) return std::nullopt;
  const TimeRatio ratio = compare_cases(*baseline, *other, same_method);
  return ratio.barred.empty() ? std::optional(ratio.verdict) : std::nullopt;
}

void judge_best_routes(std::span<const Entrant> entrants, SizeJudgements& judgements) {
  for (const Entrant& entrant : entrants) {
    auto& verdicts = judgements[entrant.group].against_best;
    for (const Entrant& baseline : entrants) {
      if (baseline.index >= kMostPageBaselines) break;
      if (&baseline == &entrant) continue;
      verdicts.resize(baseline.index + 1);
      verdicts.back() =
          verdict_unless_barred(baseline.best(), entrant.best(), baseline.method == entrant.method);
    }
  }
}

void judge_since(const Entrant& previous, const Entrant& entrant, SizeJudgement& judgement) {
  judgement.previous = previous.index;
  std::map<std::string, const CaseRecord*> before;
  for (const CaseRecord* record : previous.group->cases) before[route_name(*record)] = record;
  for (const CaseRecord* record : entrant.group->cases) {
    const auto verdict = verdict_unless_barred(before[route_name(*record)], record,
                                               previous.method == entrant.method);
    if (verdict) judgement.since_previous[record] = *verdict;
  }
}

void judge_histories(std::vector<Entrant> entrants, SizeJudgements& judgements) {
  std::ranges::stable_sort(entrants, {},
                           [](const Entrant& entrant) { return entrant.device->context().date; });
  std::map<std::size_t, const Entrant*> last_sound;  // by machine
  for (const Entrant& entrant : entrants) {
    const Entrant*& previous = last_sound[entrant.device->machine];
    if (previous != nullptr) judge_since(*previous, entrant, judgements[entrant.group]);
    if (entrant.sound()) previous = &entrant;
  }
}

}  // namespace

std::vector<PageDevice> page_devices(std::span<const NamedResults> runs) {
  std::vector<PageDevice> devices;
  for (const NamedResults& run : runs) {
    std::optional<int> pair;
    for (Findings& findings : findings_of(run.results, std::nullopt)) {
      if (std::exchange(pair, findings.series.pair) != findings.series.pair) {
        devices.push_back({&run});
      }
      devices.back().jobs.push_back(std::move(findings));
    }
  }
  number_machines(devices);
  return devices;
}

SizeJudgements judge_devices(std::span<const PageDevice> devices) {
  std::map<std::tuple<Case, int, int>, std::vector<Entrant>> contests;
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const PageDevice& device = devices[index];
    for (const Findings& findings : device.jobs) {
      const Series& series = findings.series;
      for (const SizeGroup& group : series.sizes) {
        contests[{series_key(series), group.width, group.height}].push_back(
            {index, &device, &group, finding_for(findings, group),
             method_of(device.context(), series)});
      }
    }
  }
  SizeJudgements judgements;
  for (const auto& [job, entrants] : contests) {
    judge_best_routes(entrants, judgements);
    judge_histories(entrants, judgements);
  }
  return judgements;
}

}  // namespace glclbench
