#include "bench/results/analysis/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bench/base/text.hpp"

namespace glclbench {
namespace {

// In the order of kFlags.
constexpr std::string_view kMarks = "~^!?#";
static_assert(kMarks.size() == kFlags.size());

bool only_software(const Results& results, std::string_view api) {
  bool any = false;
  for (const DeviceRecord& device : results.devices) {
    if (device.api != api) continue;
    if (!device.software) return false;
    any = true;
  }
  return any;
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
  std::map<std::string, std::size_t> counts;
  std::vector<std::string> distinct;
  for (const std::string& name : names) {
    if (counts[name]++ == 0) distinct.push_back(name);
  }
  std::stable_sort(distinct.begin(), distinct.end(),
                   [&](const auto& a, const auto& b) { return counts[a] > counts[b]; });
  return distinct;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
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
    const auto known = std::find_if(kFlags.begin(), kFlags.end(),
                                    [&](const FlagInfo& info) { return info.name == flag; });
    marks += known == kFlags.end() ? printable(flag) + " "
                                   : std::string(1, kMarks[known - kFlags.begin()]);
    seen_.insert(flag);
  }
  return marks;
}

std::vector<std::string> FlagMarks::legend() const {
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < kFlags.size(); ++i) {
    const FlagInfo& flag = kFlags.at(i);
    if (seen_.contains(flag.name))
      lines.push_back(fmt::format("{} {}: {}", kMarks[i], flag.name, flag.meaning));
  }
  return lines;
}

std::string route_name(const Case& of) {
  return printable(of.strategy + (of.split ? " split " + *of.split : "") +
                   foreign_words(of, Axis::kRoute));
}

const DeviceRecord* device_of(const Results& results, std::string_view api, int index) {
  for (const DeviceRecord& device : results.devices) {
    if (device.api == api && device.index == index) return &device;
  }
  return nullptr;
}

std::string device_name(const Results& results, std::string_view api, int index) {
  const DeviceRecord* device = device_of(results, api, index);
  return device ? printable(device->name) : fmt::format("device {}", index);
}

std::string hardware_name(const DeviceRecord* gl, const DeviceRecord* cl, bool cross_device) {
  if (gl == nullptr && cl == nullptr) return "";
  if (gl == nullptr || cl == nullptr) return printable((gl != nullptr ? gl : cl)->name);
  return printable(cross_device || cl->software ? gl->name + " → " + cl->name : cl->name);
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

std::string pair_title(const Series& series) {
  std::string title = fmt::format("GL {} ({})", series.gl_device, printable(series.gl_context));
  if (series.cl_device) title += fmt::format(" → CL {}", *series.cl_device);
  if (series.cross_device) title += ", cross-device";
  if (series.emulated) title += ", emulated";
  return title;
}

std::optional<std::string> method_caveat(const Results& results) {
  const auto affected = [&](const CaseRecord& record) {
    return is_measured(record) && method_of(results.context, record) == kShortSamples;
  };
  if (std::none_of(results.cases.begin(), results.cases.end(), affected)) return std::nullopt;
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
  if (results.context.emulated ||
      std::any_of(results.cases.begin(), results.cases.end(),
                  [](const CaseRecord& record) { return record.emulated; })) {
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
