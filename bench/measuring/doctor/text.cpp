#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "bench/base/text.hpp"
#include "bench/measuring/doctor/printing.hpp"
#include "gpu/format.hpp"

namespace glclbench {
namespace {

std::string listed_devices(const Inventory& inventory) {
  const auto extras = [](const auto& device) {
    return (device.software ? ", software" : "") +
           (device.uuid.empty() ? "" : ", UUID " + device.uuid);
  };
  std::string text = "GL devices\n";
  for (std::size_t i = 0; i < inventory.gl.size(); ++i) {
    const GlDevice& gl = inventory.gl[i];
    const std::vector<std::size_t> partners = inventory.partners_of(i);
    text += wrapped(fmt::format("{}: {}{}", i, gl.name,
                                inventory.display_device == i ? ", drives the display" : ""),
                    2);
    text += wrapped(fmt::format("{}, {}{}", gl.vendor, gl.driver, extras(gl)), 5);
    text += wrapped(partners.empty()
                        ? "no CL device is the same hardware"
                        : fmt::format("same hardware as CL {}", fmt::join(partners, ", CL ")),
                    5);
  }
  text += inventory.gl.empty() ? "  none\n\nCL devices\n" : "\nCL devices\n";
  for (std::size_t i = 0; i < inventory.cl.size(); ++i) {
    const ClDevice& cl = inventory.cl[i];
    text += wrapped(fmt::format("{}: {}", i, cl.name), 2);
    text += wrapped(fmt::format("{}, driver {}{}{}{}", cl.platform, cl.driver, extras(cl),
                                cl.pcie_link.empty() ? "" : ", " + cl.pcie_link,
                                cl.emulated ? ", emulated" : ""),
                    5);
  }
  if (inventory.cl.empty()) text += "  none\n";
  if (!inventory.cl_loader.empty()) text += wrapped("loader: " + inventory.cl_loader, 2);
  return text;
}

std::string sharing_text(const Inventory& inventory, const SharingFindings& findings) {
  std::string text =
      fmt::format("\nSharing: GL {} under {}, CL {}\n", findings.gl, findings.context, findings.cl);
  text += fmt::format("  cl_khr_gl_sharing: {}\n",
                      inventory.cl[findings.cl].sharing_listed ? "listed" : "not listed");
  text += wrapped("clGetGLContextInfoKHR: " + findings.gl_context_info, 2);
  const Finding& first = findings.formats.front();
  const bool alike =
      std::all_of(findings.formats.begin(), findings.formats.end(), [&](const Finding& other) {
        return other.result == first.result && other.detail == first.detail &&
               !other.detail.empty();
      });
  for (std::size_t i = 0; i < (alike ? 1 : kFormats.size()); ++i) {
    const Finding& finding = findings.formats[i];
    text +=
        fmt::format("  {:<13} {}\n", alike ? "every format" : kFormats.at(i).name, finding.result);
    if (!finding.detail.empty()) text += wrapped(finding.detail, 4);
  }
  if (!findings.properties.empty()) text += "  context properties that work:\n";
  for (const std::string& property : findings.properties) text += wrapped(property, 4);
  return text;
}

}  // namespace

std::string wrapped(const std::string& text, std::size_t indent) {
  constexpr std::size_t kColumns = 100;
  std::string lines;
  std::string line(indent - 1, ' ');
  std::istringstream words(printable(text));
  for (std::string word; words >> word; line += " " + word) {
    if (line.size() + 1 + word.size() <= kColumns || line.back() == ' ') continue;
    lines += std::exchange(line, std::string(indent + 1, ' ')) + "\n";
  }
  return lines + line + "\n";
}

std::string findings_text(const Inventory& inventory, const Examination& examination) {
  std::string text = listed_devices(inventory);
  if (!examination.hints.empty()) text += "\nHints\n";
  for (const std::string& hint : examination.hints) text += wrapped("- " + hint, 2);
  if (!examination.plain.empty()) text += "\nOpenCL alone (adding two vectors)\n";
  for (std::size_t i = 0; i < examination.plain.size(); ++i) {
    text += fmt::format("  CL {}: {}\n", i, examination.plain[i].result);
    if (!examination.plain[i].detail.empty()) text += wrapped(examination.plain[i].detail, 4);
  }
  for (const SharingFindings& findings : examination.sharing)
    text += sharing_text(inventory, findings);
  return text;
}

}  // namespace glclbench
