#include <nlohmann/json.hpp>

#include "bench/measuring/doctor/printing.hpp"
#include "bench/version.hpp"
#include "gpu/format.hpp"

namespace glclbench {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json finding_json(const Finding& finding) {
  return {{"result", name_of(finding.outcome)}, {"detail", or_null(finding.detail)}};
}

Json gl_json(const Inventory& inventory, std::size_t index) {
  const GlDevice& gl = inventory.gl[index];
  return {{"index", index},
          {"name", gl.name},
          {"vendor", gl.vendor},
          {"driver", gl.driver},
          {"gl_api", gl.api},
          {"uuid", or_null(gl.uuid)},
          {"pci_address", or_null(gl.pci_address)},
          {"software", gl.software},
          {"emulated", gl.emulated},
          {"drives_display",
           inventory.display_device ? Json(inventory.display_device == index) : Json()},
          {"same_hardware_as_cl", inventory.partners_of(index)}};
}

Json cl_json(const ClDevice& cl, std::size_t index) {
  return {{"index", index},
          {"name", cl.name},
          {"vendor", cl.vendor},
          {"driver", cl.driver},
          {"platform", cl.platform},
          {"uuid", or_null(cl.uuid)},
          {"board", or_null(cl.board)},
          {"pci_address", or_null(cl.pci_address)},
          {"pcie_link", or_null(cl.pcie_link)},
          {"software", cl.software},
          {"sharing_listed", cl.sharing_listed},
          {"emulated", cl.emulated}};
}

Json sharing_json(const Inventory& inventory, const SharingFindings& findings) {
  Json formats, textures, writing;
  for (std::size_t row = 0; row < kFormats.size(); ++row) {
    const std::string name(kFormats.at(row).name);
    const FormatFindings& format = findings.formats.at(row);
    formats[name] = finding_json(format.kinds.front());
    writing[name] = finding_json(format.writing);
    for (std::size_t kind = 0; kind < kTextureKinds.size(); ++kind) {
      textures[std::string(kTextureKinds.at(kind).name)][name] =
          finding_json(format.kinds.at(kind));
    }
  }
  Json routes = Json::object();
  for (const auto& [name, finding] : findings.routes) routes[name] = finding_json(finding);
  return {{"gl_device", findings.gl},
          {"gl_context", findings.context},
          {"gl_api", inventory.gl[findings.gl].api},
          {"cl_device", findings.cl},
          {"listed", inventory.cl[findings.cl].sharing_listed},
          {"gl_context_info", findings.gl_context_info},
          {"works", findings.formats.front().kinds.front().outcome == Outcome::kWorks},
          {"formats", formats},
          {"properties", findings.properties},
          {"textures", textures},
          {"writing", writing},
          {"buffer", finding_json(findings.buffer)},
          {"routes", routes}};
}

}  // namespace

std::string findings_json(const Inventory& inventory, const Examination& examination,
                          bool examined) {
  Json all = {{"glclbench_version", program_version()},
              {"gl", Json::array()},
              {"cl", Json::array()},
              {"cl_loader", or_null(inventory.cl_loader)},
              {"hints", examination.hints},
              {"gl_too_old", Json::array()}};
  for (const GlDevice& gl : inventory.old_gl) {
    all["gl_too_old"].push_back({{"name", gl.name}, {"vendor", gl.vendor}, {"driver", gl.driver}});
  }
  for (std::size_t i = 0; i < inventory.gl.size(); ++i) all["gl"].push_back(gl_json(inventory, i));
  for (std::size_t i = 0; i < inventory.cl.size(); ++i) {
    all["cl"].push_back(cl_json(inventory.cl[i], i));
    if (examined) all["cl"].back()["plain_check"] = finding_json(examination.plain[i]);
  }
  if (examined) all["sharing"] = Json::array();
  for (const SharingFindings& findings : examination.sharing)
    all["sharing"].push_back(sharing_json(inventory, findings));
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string explanation_json(const Explanation& explained) {
  const Json all = {{"code", explained.code ? Json(*explained.code) : Json()},
                    {"name", explained.name},
                    {"cause", explained.advice.cause},
                    {"next_step", explained.advice.next_step},
                    {"example", or_null(std::string(explained.advice.example))}};
  return all.dump(2) + "\n";
}

}  // namespace glclbench
