#include "bench/measuring/doctor/examination.hpp"

#include <fmt/format.h>

#include <future>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/devices/hints.hpp"
#include "gpu/errors.hpp"

namespace glclbench {
namespace {

Finding plain_check(const ClDevice& device) {
  WorkerProcess worker({.cl = {device}}, kCompilePatienceSeconds);
  Finding finding = finding_of(
      worker.ask({Ask::kCheckCl}),
      lacks_cache(device.platform)
          ? kUnwritableCache
          : "OpenCL itself is broken here, whatever GL does: reinstall or update this driver.");
  if (finding.outcome == Outcome::kWrongPixels) finding.outcome = Outcome::kWrongSums;
  add_aftermath(finding, worker);
  return finding;
}

}  // namespace

Examination examine(Inventory& inventory) {
  auto plain = transformed(inventory.cl, [](const ClDevice& device) {
    return std::async(std::launch::async, plain_check, device);
  });

  std::vector<std::future<SharingFindings>> sharing;
  std::vector<std::string> unreachable;
  for (std::size_t gl = 0; gl < inventory.gl.size(); ++gl) {
    for (const std::string& context : context_kinds()) {
      try {
        const GlAccess access = inventory.access(gl, context, inventory.gl[gl].api);
        for (std::size_t cl = 0; cl < inventory.cl.size(); ++cl) {
          sharing.push_back(std::async(std::launch::async, check_sharing,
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
