#include "bench/results/analysis/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/base/text.hpp"

namespace glclbench {
namespace {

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

std::string route_name(const CaseRecord& record) {
  return printable(record.split ? record.strategy + " split " + *record.split : record.strategy);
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

std::string mode_title(const Series& series) {
  if (!series.depth) return printable(series.mode);
  return fmt::format("{} at depth {}", printable(series.mode), *series.depth);
}

std::string pair_title(const Series& series) {
  std::string title = fmt::format("GL {} ({})", series.gl_device, printable(series.gl_context));
  if (series.cl_device) title += fmt::format(" → CL {}", *series.cl_device);
  if (series.cross_device) title += ", cross-device";
  if (series.emulated) title += ", emulated";
  return title;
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
  return caveats;
}

}  // namespace glclbench
