// Tries what one GL context shares with one CL device, and finds a way around what it does not.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "bench/measuring/doctor/examination.hpp"
#include "strategies/list.hpp"

namespace glclbench {
namespace {

constexpr const char* kReportIt = "Send this text to the driver's makers.";

// All probes of one GL context and one CL device. They share a process for as long as it lives.
class SharingCheck {
 public:
  SharingCheck(SharingFindings findings, const WorkerDrivers& drivers)
      : findings_(std::move(findings)), worker_(drivers, kCompilePatienceSeconds) {}

  SharingFindings run() {
    ask_context_info();
    probe_textures();
    findings_.buffer = probe(Probe::kBuffer, kFormats.front());
    try_routes();
    if (!given_up()) worker_.finish();
    add_aftermath(findings_.formats.front().kinds.front(), worker_);
    recommend();
    return findings_;
  }

 private:
  // Each hang takes seconds, so the second one ends the examination.
  [[nodiscard]] bool given_up() const { return hangs_ >= 2; }

  Finding ask(const Request& request, double patience_s) {
    if (given_up()) return {Outcome::kNotTried, "The driver had hung twice before this."};
    worker_.set_timeout(patience_s);
    reply_ = worker_.ask(request);
    Finding finding = finding_of(reply_, kReportIt);
    const Status afterwards = add_aftermath(finding, worker_);
    if (reply_.status == Status::kTimeout || afterwards == Status::kTimeout) ++hangs_;
    if (finding.cost_a_process) context_open_ = false;
    return finding;
  }

  static Request request_for(Probe probe, const Format& format, std::size_t kind = 0) {
    const Case wanted{.format = std::string(format.name),
                      .width = 64,
                      .height = 48,
                      .texture = std::string(kTextureKinds.at(kind).name)};
    return {.ask = Ask::kProbe, .task = {wanted}, .probe = probe};
  }

  void ask_context_info() {
    const Finding info =
        ask(request_for(Probe::kContextInfo, kFormats.front()), kCompilePatienceSeconds);
    findings_.gl_context_info = info.detail;
    if (info.cost_a_process) findings_.gl_context_info += " The probes below do without this call.";
  }

  Finding probe(Probe what, const Format& format, std::size_t kind = 0) {
    if (!context_open_ && !context_failure_) {
      const Finding context = ask(request_for(Probe::kContext, format), kCompilePatienceSeconds);
      context_open_ = context.outcome == Outcome::kWorks;
      findings_.has_context |= context_open_;
      if (!context_open_) context_failure_ = context;
      properties_ = reply_.probe.properties;
    }
    if (context_failure_) return *context_failure_;
    // The first use of a shared object may build the driver's own copying kernels.
    const bool first = std::exchange(first_probe_, false);
    Finding finding =
        ask(request_for(what, format, kind), (first ? 2 : 1) * kDoctorPatienceSeconds);
    if (finding.outcome == Outcome::kWorks) findings_.properties = properties_;
    return finding;
  }

  // A new process takes most of a second, so what ends one closes its row, or else its column.
  void probe_textures() {
    for (std::size_t row = 0; row < kFormats.size(); ++row) {
      findings_.formats.at(row).kinds.front() = probe(Probe::kRead, kFormats.at(row));
    }
    for (std::size_t column = 1; column <= kTextureKinds.size(); ++column) {
      const bool writing = column == kTextureKinds.size();
      bool closed = false;
      for (std::size_t row = 0; row < kFormats.size(); ++row) {
        FormatFindings& format = findings_.formats.at(row);
        Finding& cell = writing ? format.writing : format.kinds.at(column);
        if (!context_failure_ && (closed || format.kinds.front().cost_a_process)) {
          cell = {Outcome::kNotTried, "This format or this kind had ended a process before."};
          continue;
        }
        cell = writing ? probe(Probe::kWrite, kFormats.at(row))
                       : probe(Probe::kRead, kFormats.at(row), column);
        closed = cell.cost_a_process;
      }
    }
  }

  Finding try_route(const std::string& name) {
    const Case wanted{.strategy = name, .width = 64, .height = 48};
    return findings_.routes[name] = ask({Ask::kTry, {}, {wanted}}, kCompilePatienceSeconds);
  }

  // Those that import external memory, and then as many as it takes to find a way around.
  void try_routes() {
    std::multimap<int, const StrategyInfo*> ways;
    for (const StrategyInfo& strategy : all_strategies()) {
      if (strategy.route == Route::kImported) try_route(std::string(strategy.name));
      if (strategy.way_around > 0) ways.emplace(strategy.way_around, &strategy);
    }
    for (const auto& [place, strategy] : ways) {
      if (strategy->route == Route::kSharing && findings_.buffer.outcome != Outcome::kWorks)
        continue;
      const std::string name(strategy->name);
      const bool tried = strategy->route == Route::kImported;
      if ((tried ? findings_.routes[name] : try_route(name)).outcome == Outcome::kWorks)
        way_around_ = name;
      if (!way_around_.empty() || given_up()) return;
    }
  }

  void recommend() {
    if (way_around_.empty()) return;
    const auto add = [&](Finding& finding) {
      if (finding.outcome == Outcome::kWorks || finding.outcome == Outcome::kNotTried ||
          finding.detail.empty())
        return;
      finding.detail += fmt::format("{} Use {}, which works here.",
                                    finding.detail.ends_with('.') ? "" : ".", way_around_);
    };
    for (FormatFindings& format : findings_.formats) {
      std::ranges::for_each(format.kinds, add);
      add(format.writing);
    }
    add(findings_.buffer);
    for (const auto& route : findings_.routes) add(findings_.routes[route.first]);
  }

  SharingFindings findings_;
  WorkerProcess worker_;
  Reply reply_;  // the last one
  int hangs_ = 0;
  bool context_open_ = false, first_probe_ = true;
  std::optional<Finding> context_failure_;
  std::vector<std::string> properties_;
  std::string way_around_;
};

}  // namespace

SharingFindings check_sharing(const SharingFindings& pair, const WorkerDrivers& drivers) {
  return SharingCheck(pair, drivers).run();
}

}  // namespace glclbench
