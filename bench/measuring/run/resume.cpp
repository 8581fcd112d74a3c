#include "bench/measuring/run/resume.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/measuring/options/values.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

// What all repetitions of one run must have in common, by its name in a message.
using Terms = std::map<std::string, std::string>;

Terms settings_of(const ContextRecord& context) {
  // These change no time. The cases say which context `auto` chose.
  const Names free = {"timeout", "budget", "require", "monitor", "context"};
  Terms terms = {{"--seed", std::to_string(context.seed)}};
  for (const auto& [option, value] : context.options) {
    if (!contains(free, option)) terms["--" + option] = value;
  }
  for (const InputRecord& file : context.inputs)
    terms["the SHA-256 of " + (file.role == "header" ? file.name : "--" + file.role)] +=
        file.sha256;
  return terms;
}

Terms machine_of(const Results& results) {
  Terms terms = {{"the CPU", results.context.cpu}};
  for (const DeviceRecord& device : results.devices) {
    terms[device_label(device)] = fmt::format("{}, driver {}", device.name, device.driver);
    if (has_own_uuid(&device)) terms["the UUID of " + device_label(device)] = *device.uuid;
  }
  return terms;
}

std::string case_text(const CaseRecord& record) {
  return fmt::format("{} on GL {} with --context {}{}{}", record.name, record.gl_device,
                     context_text(record),
                     record.cl_device ? fmt::format(" and CL {}", *record.cl_device) : "",
                     record.emulated ? ", emulated" : "");
}

// "readback,shader" came from repetitions that chose differently.
void keep_one_choice(std::optional<std::string>& choices, std::size_t repetition) {
  if (!choices || choices->empty()) return;
  const Names each = split_list(*choices);
  choices = each[repetition % each.size()];
}

// Each stored sample stands for those around it, so that new ones do not outweigh them.
std::vector<double> samples_of(const CaseRecord& record, std::size_t repetition) {
  const std::vector<double>& stored = record.samples_us;
  if (stored.empty()) return {record.repetition_medians_us[repetition]};
  const std::size_t repetitions = record.repetition_medians_us.size();
  const std::size_t count = std::clamp<std::uint64_t>(record.sample_count.value_or(0), repetitions,
                                                      repetitions + kMaxExactSamples);
  std::vector<double> samples;
  for (std::size_t i = repetition * count / repetitions; i < (repetition + 1) * count / repetitions;
       ++i) {
    samples.push_back(stored[i * stored.size() / count]);
  }
  return samples;
}

// From "0:816,1:264".
std::vector<int> rows_of(const CaseRecord& record) {
  if (!record.split_rows) return {};
  return transformed(split_list(*record.split_rows), [](const std::string& share) {
    return static_cast<int>(parse_whole(share.substr(share.find(':') + 1), 0, kMaxSide));
  });
}

}  // namespace

void check_same_run(const std::string& path, const Results& earlier, const Results& now,
                    const Plan& plan) {
  const auto expect_same = [&](const std::string& name, const std::string& was,
                               const std::string& is) {
    if (was == is) return;
    throw BadInput(fmt::format("--resume: in {} {} was {}, and now it is {}; a run cannot mix them",
                               path, name, was.empty() ? "absent" : was,
                               is.empty() ? "absent" : is));
  };
  const auto expect_same_terms = [&](Terms were, Terms are) {
    for (const auto& [name, value] : were) expect_same(name, value, are[name]);
    for (const auto& [name, value] : are) expect_same(name, were[name], value);
  };
  expect_same_terms(settings_of(earlier.context), settings_of(now.context));
  expect_same_terms(machine_of(earlier), machine_of(now));
  expect_same("the number of cases", std::to_string(earlier.cases.size()),
              std::to_string(plan.cases.size()));
  for (std::size_t index = 0; index < plan.cases.size(); ++index) {
    const CaseRecord& record = earlier.cases[index];
    const DevicePair& device_pair = plan.device_pairs[plan.cases[index].device_pair];
    expect_same(fmt::format("case {}", index + 1), case_text(record),
                case_text(plan.cases[index].record));
    if (record.status != Status::kOk) continue;
    if (device_pair.refusal) {
      throw BadInput(fmt::format("--resume: {} was measured, and cannot be now: {}", record.name,
                                 *device_pair.refusal));
    }
    if (device_pair.split()) {
      expect_same("the number of devices of " + record.name, std::to_string(rows_of(record).size()),
                  std::to_string(device_pair.cl.size()));
    }
  }
}

std::vector<Repetition> repetitions_of(const CaseRecord& record) {
  std::vector<Repetition> repetitions;
  for (std::size_t i = 0; i < record.repetition_medians_us.size(); ++i) {
    Repetition& repetition = repetitions.emplace_back();
    static_cast<Figures&>(repetition) = static_cast<const Figures&>(record);
    repetition.figure_us = record.repetition_medians_us[i];
    if (i < record.repetition_costs_us.size()) repetition.cost_us = record.repetition_costs_us[i];
    // The flag is all that is left of the doubt.
    if (has_flag(record, "noisy")) repetition.doubt_us = repetition.figure_us;
    repetition.samples_us = samples_of(record, i);
    repetition.rows = rows_of(record);
    keep_one_choice(repetition.tuned, i);
    keep_one_choice(repetition.pinning, i);
  }
  return repetitions;
}

}  // namespace glclbench
