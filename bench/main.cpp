#include <fmt/format.h>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/lists.hpp"
#include "bench/examples/examples.hpp"
#include "bench/measuring/options/options.hpp"
#include "bench/measuring/protocol/messages.hpp"
#include "bench/measuring/worker/worker.hpp"
#include "bench/presenting/commands.hpp"
#include "bench/version.hpp"
#include "platform/process.hpp"
#include "strategies/list.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {
namespace {

struct Dispatch {
  int operator()(const RunOptions& options) const { return run_benchmark(options); }
  int operator()(const DevicesOptions& options) const { return run_devices(options); }
  int operator()(const DoctorOptions& options) const { return run_doctor(options); }
  int operator()(const ShowOptions& options) const { return run_show(options); }
  int operator()(const CompareOptions& options) const { return run_compare(options); }
  int operator()(const ReportOptions& options) const { return run_report(options); }
  int operator()(const CsvOptions& options) const { return run_csv(options); }
  int operator()(const ExampleOptions& options) const { return run_example(options.name); }
  int operator()(const PrintText& print) const {
    write_output("-", print.text);
    return kExitOk;
  }
};

int run_command(const std::vector<std::string>& arguments) {
  if (arguments.size() == 1 && arguments.front() == kWorkerFlag) return run_worker();
  const Vocabulary vocabulary{names_in(all_strategies()), names_in(all_workloads()),
                              fmt::format("{} ({})", program_version(), program_commit())};
  return std::visit(Dispatch(), parse_command_line(arguments, vocabulary));
}

}  // namespace
}  // namespace glclbench

int main(int argc, char** argv) {
  glclbench::prepare_process();
  try {
    return glclbench::run_command({argv + 1, argv + argc});
  } catch (const glclbench::BadInput& error) {
    glclbench::complain(error.what());
    return glclbench::kExitBadInput;
  } catch (const std::exception& error) {
    glclbench::complain(error.what());
    return glclbench::kExitFailed;
  }
}
