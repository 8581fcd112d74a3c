#include "bench/results/analysis/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace glclbench {
namespace {

bool only_software(const Results& results, std::string_view api) {
  const auto any = [&](bool software) {
    return std::ranges::any_of(results.devices, [&](const DeviceRecord& device) {
      return device.api == api && device.software == software;
    });
  };
  return any(true) && !any(false);
}

}  // namespace

std::string figure_text(double value) {
  if (value < 0) return "-" + figure_text(-value);
  if (value > 0 && value < 0.0995) return fmt::format("{:.2g}", value);
  if (value < 9.995) return fmt::format("{:.2f}", value);
  if (value < 99.95) return fmt::format("{:.1f}", value);
  std::string digits = fmt::format("{:.0f}", value);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string duration_text(double microseconds) {
  if (microseconds < 999.5) return figure_text(microseconds) + " µs";
  if (microseconds < 999'500) return figure_text(microseconds / 1e3) + " ms";
  return figure_text(microseconds / 1e6) + " s";
}

std::string dimensions_text(int width, int height) { return fmt::format("{}×{}", width, height); }

std::string listed(const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 == names.size() ? " and " : ", ";
    text += printable(names[i]);
  }
  return text;
}

std::vector<std::string> commonest_first(const std::vector<std::string>& names) {
  InOrder<std::string, std::size_t> counts;
  for (const std::string& name : names) ++counts[name];
  auto distinct = transformed(counts, [](const auto& count) { return count.first; });
  std::ranges::stable_sort(distinct, std::greater(),
                           [&](const auto& name) { return counts[name]; });
  return distinct;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

std::string share_text(double share) {
  return fmt::format("{:.0f}%", std::max(0.0, std::ceil(100 * share - 1e-6)));
}

std::string margin_text(double speed) {
  return speed >= 1 ? figure_text(speed) + "× faster" : figure_text(1 / speed) + "× slower";
}

std::string disturbance_text(const CaseRecord& record) {
  return printable(record.disturbance.value_or("no cause was recorded"));
}

std::string FlagMarks::of(const CaseRecord& record) {
  std::string marks;
  for (const std::string& flag : record.flags) {
    const FlagInfo* known = entry_named(kFlags, flag);
    marks += known == nullptr ? printable(flag) + " " : std::string(1, known->mark);
    seen_.insert(flag);
  }
  return marks;
}

std::vector<std::string> FlagMarks::legend() const {
  std::vector<std::string> lines;
  for (const FlagInfo& flag : kFlags) {
    if (seen_.contains(flag.name))
      lines.push_back(fmt::format("{} {}: {}", flag.mark, flag.name, flag.meaning));
  }
  return lines;
}

std::string route_name(const Case& of) {
  return printable(of.strategy + (of.split ? " split " + *of.split : "") +
                   foreign_words(of, Axis::kRoute));
}

std::string device_label(const DeviceRecord& device) {
  return fmt::format("{} {}", device.api == "gl" ? "GL" : "CL", device.index);
}

std::string device_details(const DeviceRecord& device) {
  std::string text = device.name;
  if (device.platform) text += ", " + *device.platform;
  if (!device.driver.empty()) text += ", driver " + device.driver;
  if (device.pcie_link) text += ", " + *device.pcie_link;
  if (device.software) text += device.api == "gl" ? " (software rendering)" : " (runs on the CPU)";
  return printable(text);
}

std::string zero_copy_text(const FitRecord& fit) {
  if (fit.zero_copy) return *fit.zero_copy ? "yes" : "no";
  return fit.copy_us_per_mb ? "can't tell" : "";
}

std::string workload_title(const Series& series) {
  if (series.threshold.value_or(0) == 0) return printable(series.workload);
  return fmt::format("{} over {}", printable(series.workload), *series.threshold);
}

std::string pair_title(const MeasuredPair& pair) {
  std::string title = fmt::format("GL {} ({})", pair.gl_device, printable(context_text(pair)));
  if (pair.cl_device) title += fmt::format(" → CL {}", *pair.cl_device);
  if (pair.cross_device) title += ", cross-device";
  if (pair.emulated) title += ", emulated";
  return title;
}

std::optional<std::string> method_caveat(const Results& results) {
  const auto affected = [&](const CaseRecord& record) {
    return is_measured(record) && method_of(results.context, record) == kShortSamples;
  };
  if (std::ranges::none_of(results.cases, affected)) return std::nullopt;
  return "The throughput figures can be off: an older glclbench took them as the median of short "
         "samples, which drops periodic stalls.";
}

std::vector<std::string> caveats_of(const Results& results) {
  std::vector<std::string> caveats;
  const bool software_gl = only_software(results, "gl");
  const bool software_cl = only_software(results, "cl");
  if (software_gl && software_cl) {
    caveats.emplace_back(
        "No GPU was measured: OpenGL is software rendering and OpenCL runs on the CPU. These "
        "times say nothing about a GPU.");
  } else if (software_gl) {
    caveats.emplace_back("OpenGL is software rendering here: no frame came from a GPU.");
  } else if (software_cl) {
    caveats.emplace_back("OpenCL runs on the CPU here: no OpenCL time is a GPU's.");
  }
  if (results.context.emulated || std::ranges::any_of(results.cases, &CaseRecord::emulated)) {
    caveats.emplace_back(
        "This run is emulated: a test double stood in for the driver, so its times are not "
        "a real driver's.");
  }
  if (!results.context.complete) {
    caveats.emplace_back("The run ended early: some cases or repetitions are missing.");
  }
  if (const auto caveat = method_caveat(results)) caveats.push_back(*caveat);
  return caveats;
}

}  // namespace glclbench
