// `glclbench devices` and `glclbench doctor`.
#include <fmt/format.h>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/measuring/devices/hints.hpp"
#include "bench/measuring/doctor/printing.hpp"
#include "bench/measuring/options/options.hpp"
#include "bench/version.hpp"
#include "platform/interrupts.hpp"

namespace glclbench {

int run_devices(const DevicesOptions& options) {
  hold_interrupts();
  const Inventory inventory(RunOptions().timeout_s);
  if (interrupted()) return kExitInterrupted;
  const Examination unexamined{hints_for(inventory)};
  write_output("-", options.json ? findings_json(inventory, unexamined, false)
                                 : findings_text(inventory, unexamined));
  return kExitOk;
}

int run_doctor(const DoctorOptions& options) {
  if (options.explain) {
    const Explanation said = explain(*options.explain);
    write_output("-", options.json ? explanation_json(said) : explanation_text(said));
    return kExitOk;
  }
  hold_interrupts();
  Inventory inventory(kCompilePatienceSeconds);
  const Examination examination = examine(inventory);
  if (interrupted()) return kExitInterrupted;
  write_output("-", options.json ? findings_json(inventory, examination, true)
                                 : fmt::format("glclbench {} ({})\n\n", program_version(),
                                               program_commit()) +
                                       findings_text(inventory, examination));
  return kExitOk;
}

}  // namespace glclbench
