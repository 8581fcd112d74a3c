#include "bench/measuring/doctor/examination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "bench/base/text.hpp"
#include "bench/measuring/supervisor/worker_process.hpp"
#include "gpu/errors.hpp"

namespace glclbench {
namespace {

Finding finding_of(const Reply& reply, const char* wrong, const char* next_step) {
  const std::string reason = without_paths(reply.reason);
  const std::string advised = fmt::format("{}. {}", reason, next_step);
  switch (reply.status) {
    case Status::kOk:
      return {"works"};
    case Status::kUnsupported:
      return {"refused", reason};
    case Status::kMismatch:
      return {wrong, advised};
    case Status::kCrashed:
      return {"crashed", advised};
    case Status::kTimeout:
      return {"hung", advised};
    default:
      return {"failed", advised};
  }
}

// A check that passed, and whose process then failed.
void add_aftermath(Finding& finding, WorkerProcess& worker) {
  const std::vector<Reply> warnings = worker.take_late_failures();
  if (warnings.empty() || !finding.detail.empty()) return;
  finding.detail =
      fmt::format("Afterwards: {}. The result was right; see `glclbench doctor --explain crash`.",
                  without_paths(warnings.front().reason));
}

Finding plain_check(const ClDevice& device) {
  // A driver's first build may load a whole compiler.
  WorkerProcess worker({.cl = {device}}, 2 * kDoctorPatienceSeconds);
  Finding finding = finding_of(
      worker.ask({Ask::kCheckCl}), "wrong sums",
      "OpenCL itself is broken here, whatever GL does: reinstall or update this driver.");
  add_aftermath(finding, worker);
  return finding;
}

SharingFindings sharing_check(SharingFindings findings, const WorkerDrivers& drivers) {
  WorkerProcess worker(drivers, kDoctorPatienceSeconds);
  const Reply info = worker.ask({.ask = Ask::kProbe, .probe = Probe::kContextInfo});
  findings.gl_context_info =
      info.status == Status::kOk ? info.probe.remark : without_paths(info.reason);
  if (is_failure(info.status))
    findings.gl_context_info +=
        ". Do without this call here; the formats below are tried without it.";
  // Each hang takes seconds, so the second one ends the table.
  int hangs = info.status == Status::kTimeout ? 1 : 0;
  for (const Format& format : kFormats) {
    if (hangs >= 2) {
      findings.formats.push_back({"not tried", "The driver hung twice before this format."});
      continue;
    }
    Reply reply =
        worker.ask({.ask = Ask::kProbe,
                    .task = {{.format = std::string(format.name), .width = 64, .height = 48}},
                    .probe = Probe::kRead});
    if (!reply.probe.damage.empty()) reply = {Status::kMismatch, reply.probe.damage};
    findings.formats.push_back(finding_of(
        reply, "wrong pixels",
        "Use a copy route such as mapped-pbo, and send this text to the driver's makers."));
    if (reply.status == Status::kOk)
      findings.properties =
          worker.ask({.ask = Ask::kProbe, .probe = Probe::kContext}).probe.properties;
    add_aftermath(findings.formats.back(), worker);
    hangs += findings.formats.back().detail.find("no progress") != std::string::npos ? 1 : 0;
  }
  if (hangs < 2) worker.finish();
  add_aftermath(findings.formats.back(), worker);
  return findings;
}

}  // namespace

Examination examine(Inventory& inventory) {
  std::vector<std::future<Finding>> plain;
  plain.reserve(inventory.cl.size());
  for (const ClDevice& device : inventory.cl)
    plain.push_back(std::async(std::launch::async, plain_check, device));

  std::vector<std::future<SharingFindings>> sharing;
  std::vector<std::string> unreachable;
  for (std::size_t gl = 0; gl < inventory.gl.size(); ++gl) {
    for (const char* context : {"egl", "glfw"}) {
      try {
        const GlAccess access = inventory.access(gl, context);
        for (std::size_t cl = 0; cl < inventory.cl.size(); ++cl) {
          sharing.push_back(std::async(std::launch::async, sharing_check,
                                       SharingFindings{gl, cl, context},
                                       WorkerDrivers{access, {inventory.cl[cl]}}));
        }
      } catch (const Unsupported& refusal) {
        unreachable.push_back(
            fmt::format("GL {} under {}: {}", gl, context, without_paths(refusal.what())));
      }
    }
  }
  Examination examination{hints_for(inventory)};
  examination.hints.insert(examination.hints.end(), unreachable.begin(), unreachable.end());
  for (auto& check : plain) examination.plain.push_back(check.get());
  for (auto& check : sharing) examination.sharing.push_back(check.get());
  return examination;
}

}  // namespace glclbench
