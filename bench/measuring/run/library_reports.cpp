#include "bench/measuring/run/library_reports.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "bench/results/file/result_file.hpp"

namespace glclbench {
namespace {

using LibraryRun = benchmark::BenchmarkReporter::Run;

LibraryRun library_run(const BenchmarkRow& row, const ReportStyle& style) {
  static const std::map<std::string, benchmark::TimeUnit> units = {{"ns", benchmark::kNanosecond},
                                                                   {"us", benchmark::kMicrosecond},
                                                                   {"ms", benchmark::kMillisecond},
                                                                   {"s", benchmark::kSecond}};
  LibraryRun run;
  run.run_name.function_name = row.record->name;
  run.run_type = row.aggregate.empty() ? LibraryRun::RT_Iteration : LibraryRun::RT_Aggregate;
  run.aggregate_name = row.aggregate;
  run.aggregate_unit = row.is_ratio() ? benchmark::kPercentage : benchmark::kTime;
  run.iterations = static_cast<benchmark::IterationCount>(row.iterations);
  run.time_unit = units.at(style.time_unit);
  // The CSV reporter of version 1.7 scales a ratio as if it were a time.
  if (row.is_ratio() && style.format == "csv") {
    run.iterations = 1;
    run.time_unit = benchmark::kSecond;
  }
  const double scale = row.is_ratio() ? 1 : static_cast<double>(row.iterations) / 1e6;
  run.real_accumulated_time = row.real_time * scale;
  run.cpu_accumulated_time = row.cpu_time * scale;
  for (const auto& [name, value] : row.counters) run.counters[std::string(name)] = value;
  return run;
}

std::string reported(benchmark::BenchmarkReporter&& reporter, const Results& results,
                     const ReportStyle& style) {
  std::vector<LibraryRun> runs;
  benchmark::BenchmarkReporter::Context context;
  context.name_field_width = 0;
  for (const BenchmarkRow& row : benchmark_rows(results.cases, style.rows)) {
    runs.push_back(library_run(row, style));
    context.name_field_width =
        std::max(context.name_field_width, runs.back().benchmark_name().size());
  }
  std::ostringstream text;
  std::ostringstream unused;  // for the machine's description, which the result file has
  reporter.SetOutputStream(&text);
  reporter.SetErrorStream(&unused);
  reporter.ReportContext(context);
  reporter.ReportRuns(runs);
  return text.str();
}

}  // namespace

std::string report_text(const Results& results, const ReportStyle& style) {
  using Console = benchmark::ConsoleReporter;
  if (style.format == "json") return to_json_text(results, style.rows, style.time_unit);
    // The library has announced the end of its CSV for years, and still offers it in --help.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  if (style.format == "csv") return reported(benchmark::CSVReporter(), results, style);
#pragma GCC diagnostic pop
  const int looks = (style.tabular ? Console::OO_Tabular : Console::OO_None) |
                    (style.colour ? Console::OO_Color : Console::OO_None);
  return reported(Console(static_cast<Console::OutputOptions>(looks)), results, style);
}

}  // namespace glclbench
