#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/base/lists.hpp"
#include "bench/base/sheet.hpp"
#include "bench/measuring/doctor/printing.hpp"

namespace glclbench {
namespace {

template <typename Device>
std::string particulars(const Device& device) {
  const auto given = [](const char* label, const std::string& value) {
    return value.empty() ? "" : fmt::format(", {} {}", label, value);
  };
  return (device.software ? ", software" : "") + given("UUID", device.uuid) +
         given("PCI", device.pci_address) + (device.emulated ? ", emulated" : "");
}

void list_gl(Sheet& sheet, const Inventory& inventory) {
  sheet.heading("GL devices");
  for (std::size_t i = 0; i < inventory.gl.size(); ++i) {
    const GlDevice& gl = inventory.gl[i];
    const std::vector<std::size_t> partners = inventory.partners_of(i);
    sheet.paragraph(fmt::format("  {}: ", i),
                    gl.name + (inventory.display_device == i ? ", drives the display" : ""));
    sheet.paragraph("     ", fmt::format("{}, {}{}", gl.vendor, gl.driver, particulars(gl)));
    sheet.paragraph("     ", partners.empty() ? "no CL device is the same hardware"
                                              : fmt::format("same hardware as CL {}",
                                                            fmt::join(partners, ", CL ")));
  }
  for (const GlDevice& gl : inventory.old_gl) {
    sheet.paragraph("  -: ", gl.name);
    sheet.paragraph("     ", fmt::format("{}, {}{}", gl.vendor, gl.driver, particulars(gl)));
    sheet.paragraph("     ", "too old: OpenGL 4.5 or OpenGL ES 3.1 is needed", Ink::kWarning);
  }
  if (inventory.gl.empty() && inventory.old_gl.empty()) sheet.paragraph("  ", "none");
}

void list_cl(Sheet& sheet, const Inventory& inventory) {
  sheet.heading("CL devices");
  for (std::size_t i = 0; i < inventory.cl.size(); ++i) {
    const ClDevice& cl = inventory.cl[i];
    sheet.paragraph(fmt::format("  {}: ", i), cl.name + (cl.board.empty() ? "" : ", " + cl.board));
    sheet.paragraph("     ",
                    fmt::format("{}, driver {}{}{}", cl.platform, cl.driver, particulars(cl),
                                cl.pcie_link.empty() ? "" : ", " + cl.pcie_link));
  }
  if (inventory.cl.empty()) sheet.paragraph("  ", "none");
  if (!inventory.cl_loader.empty()) sheet.paragraph("  loader: ", inventory.cl_loader);
}

void show_finding(Sheet& sheet, std::string_view subject, const Finding& finding) {
  sheet.paragraph(fmt::format("  {}: ", subject), name_of(finding.outcome));
  if (!finding.detail.empty()) sheet.paragraph("    ", finding.detail);
}

// The table's cells refer to notes by number. Findings that say the same share one.
class Notes {
 public:
  std::string cell(const Finding& finding, std::string_view format, std::string_view column) {
    if (finding.outcome == Outcome::kNoSuchTexture) return "-";
    std::string word(name_of(finding.outcome));
    if (finding.outcome == Outcome::kWorks) word = "yes";
    if (finding.outcome == Outcome::kRefused) word = "no";
    if (finding.outcome == Outcome::kWrongPixels) word = "WRONG";
    if (finding.outcome == Outcome::kNotTried) word = "?";
    if (finding.detail.empty()) return word;
    // Wrong pixels differ in every format, so the first in a column stands for the others.
    const bool wrong = finding.outcome == Outcome::kWrongPixels;
    Note& note = notes_[wrong ? std::string(column) : finding.detail];
    if (note.number == 0)
      note = {notes_.size(), (wrong ? fmt::format("For {}: ", format) : "") + finding.detail};
    return fmt::format("{} {}", word, note.number);
  }

  void show(Sheet& sheet) const {
    for (const auto& [key, note] : notes_)
      sheet.paragraph(fmt::format("  {:>2}: ", note.number), note.text);
  }

 private:
  struct Note {
    std::size_t number = 0;
    std::string text;
  };
  InOrder<std::string, Note> notes_;
};

void show_textures(Sheet& sheet, const SharingFindings& findings) {
  std::vector<SheetRow> rows = {{{"shares"}, Ink::kBold}};
  for (const TextureKindInfo& kind : kTextureKinds) rows.front().cells.emplace_back(kind.name);
  rows.front().cells.emplace_back("writing");
  Notes notes;
  for (std::size_t row = 0; row < kFormats.size(); ++row) {
    const std::string name(kFormats.at(row).name);
    const FormatFindings& format = findings.formats.at(row);
    std::vector<std::string>& cells = rows.emplace_back(SheetRow{{name}}).cells;
    for (std::size_t kind = 0; kind < kTextureKinds.size(); ++kind) {
      cells.push_back(notes.cell(format.kinds.at(kind), name, kTextureKinds.at(kind).name));
    }
    cells.push_back(notes.cell(format.writing, name, "writing"));
  }
  const std::string alignment(rows.front().cells.size(), '<');
  sheet.table(alignment, std::move(rows));
  notes.show(sheet);
}

void show_sharing(Sheet& sheet, const Inventory& inventory, const SharingFindings& findings) {
  sheet.heading(
      fmt::format("Sharing: GL {} under {}, CL {}", findings.gl, findings.context, findings.cl));
  sheet.paragraph("  cl_khr_gl_sharing: ",
                  inventory.cl[findings.cl].sharing_listed ? "listed" : "not listed");
  sheet.paragraph("  clGetGLContextInfoKHR: ", findings.gl_context_info);
  if (findings.has_context) {
    show_textures(sheet, findings);
    show_finding(sheet, "a shared buffer", findings.buffer);
  } else {
    show_finding(sheet, "every texture and buffer", findings.buffer);
  }
  for (const auto& [name, finding] : findings.routes)
    show_finding(sheet, "the route " + name, finding);
  if (!findings.properties.empty()) sheet.paragraph("  ", "context properties that work:");
  for (const std::string& property : findings.properties) sheet.paragraph("    ", property);
}

}  // namespace

std::string findings_text(const Inventory& inventory, const Examination& examination) {
  Sheet sheet(style_for(Stream::kOutput));
  list_gl(sheet, inventory);
  list_cl(sheet, inventory);
  if (!examination.hints.empty()) sheet.heading("Hints");
  for (const std::string& hint : examination.hints) sheet.paragraph("  - ", hint);
  if (!examination.plain.empty()) sheet.heading("OpenCL alone (adding two vectors)");
  for (std::size_t i = 0; i < examination.plain.size(); ++i) {
    show_finding(sheet, fmt::format("CL {}", i), examination.plain[i]);
  }
  for (const SharingFindings& findings : examination.sharing)
    show_sharing(sheet, inventory, findings);
  return sheet.text();
}

std::string explanation_text(const Explanation& explained) {
  Sheet sheet(style_for(Stream::kOutput));
  sheet.heading(explained.name + (explained.code ? fmt::format(" ({})", *explained.code) : ""));
  sheet.paragraph("  Cause: ", explained.advice.cause);
  sheet.paragraph("  Next step: ", explained.advice.next_step);
  if (!explained.advice.example.empty()) {
    sheet.command("  Example: ", fmt::format("glclbench example {}", explained.advice.example));
  }
  return sheet.text();
}

}  // namespace glclbench
