#include <algorithm>
#include <nlohmann/json.hpp>

#include "bench/base/lists.hpp"
#include "bench/base/optional_json.hpp"
#include "bench/base/text.hpp"
#include "bench/presenting/compare/formats.hpp"
#include "bench/results/analysis/wording.hpp"
#include "bench/results/file/fields.hpp"
#include "bench/results/records/repeat_command.hpp"

namespace glclbench {
namespace {

using Json = nlohmann::ordered_json;

// "CL driver" as "cl_driver", and "can't tell" as "cant_tell".
std::string json_name(std::string_view words) {
  std::string name = lower_case(words);
  std::erase(name, '\'');
  std::ranges::replace_if(
      name, [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
}

Json column_json(const Comparison& comparison, const PairColumn& column) {
  std::vector<std::string> warnings = column.file->results.context.warnings;
  if (const auto caveat = method_caveat(column.file->results)) warnings.push_back(*caveat);
  Json machine;
  for (const MachineFact& fact : column.facts()) machine[json_name(fact.name)] = fact.value;
  return {{"id", column.id},
          {"file", column.file->path},
          {"label", column.file->results.context.label},
          {"pair", column.pair},
          {"emulated", column.emulated},
          {"baseline", column.baseline ? Json(comparison.columns[*column.baseline].id) : Json()},
          {"machine", std::move(machine)},
          {"date", column.file->results.context.date},
          {"complete", column.file->results.context.complete},
          {"warnings", warnings}};
}

Json cell_json(const PairColumn& column, const ComparedCell& cell) {
  const CaseRecord& record = *cell.record;
  const Results& results = column.file->results;
  const std::optional<Interval> interval = cell.ratio ? cell.ratio->interval : std::nullopt;
  const bool slower =
      cell.ratio && (cell.ratio->verdict == Verdict::kSlower || cell.gate == GateMark::kFails);
  return {
      {"column", column.id},
      {"status", name_of(record.status)},
      {"reason", record.reason},
      {"median_us", record.median_us},
      {"ratio", cell.ratio ? Json(cell.ratio->ratio) : Json()},
      {"ci95_low", interval ? Json(interval->low) : Json()},
      {"ci95_high", interval ? Json(interval->high) : Json()},
      {"verdict", cell.ratio ? Json(name_of(cell.ratio->verdict)) : Json()},
      {"cost_us", record.cost_us},
      {"flags", record.flags},
      {"disturbance", record.disturbance},
      {"grown_stage", slower ? Json(grown_stage_text(results, *cell.baseline, record)) : Json()},
      {"command", slower ? repeat_command(results, record) : record.command},
      {"moved_limit", cell.moved_limit ? Json(moved_limit_text(*cell.moved_limit)) : Json()}};
}

Json row_json(const Comparison& comparison, const ComparedRow& row) {
  Json json = {{"name", row.key}};
  visit_axes(all_axes(), *row.cells.begin()->second.record,
             [&](Field field, const auto& value) { json[std::string(field.name)] = value; });
  for (const auto& [column, cell] : row.cells) {
    json["results"].push_back(cell_json(comparison.columns[column], cell));
  }
  for (const ForeignValue& on : row.cells.begin()->second.record->foreign) {
    std::visit([&](const auto& value) { json.emplace(on.field, value); }, on.value);
  }
  return json;
}

Json case_names(const CellList& cells) { return transformed(cells, &ComparedCell::key); }

Json standing_json(const Comparison& comparison, const Standing& standing) {
  const PairColumn& column = comparison.columns[standing.column];
  return {{"column", column.id},
          {"file", column.file->path},
          {"label", column.file->results.context.label},
          {"relative_time", standing.overall ? Json(standing.overall->ratio) : Json()},
          {"among_twins", standing.among_twins ? Json(standing.among_twins->ratio) : Json()},
          {"slow_among_twins", standing.slow}};
}

Json summary_json(const Comparison& comparison, const ColumnSummary& summary) {
  Json verdicts;
  for (std::size_t i = 0; i < kVerdictNames.size(); ++i) {
    verdicts[json_name(kVerdictNames.at(i))] = summary.verdicts.at(i).size();
  }
  Json differences = Json::object();
  for (const FactChange& change : summary.differences) {
    differences[json_name(change.name)] = {{"baseline", change.baseline}, {"value", change.value}};
  }
  return {{"column", comparison.columns[summary.column].id},
          {"baseline", comparison.columns[summary.baseline].id},
          {"compared", summary.compared},
          {"geometric_mean", summary.geometric_mean},
          {"verdicts", std::move(verdicts)},
          {"differences", std::move(differences)},
          {"only_in_baseline", summary.only_in_baseline},
          {"only_here", case_names(summary.only_here)},
          {"no_longer_ok", case_names(summary.no_longer_ok)},
          {"newly_ok", case_names(summary.newly_ok)},
          {"gate_failures", case_names(summary.gate_failures)},
          {"newly_failing", case_names(summary.newly_failing)},
          {"not_judged", case_names(summary.not_judged)}};
}

Json gate_json(const GateResult& gate) {
  return {{"fail_slower_percent", gate.asked.percent},
          {"passed", gate.outcome == GateResult::kPassed},
          {"message", gate.message()},
          {"strict", gate.asked.strict},
          {"baseline_cases", gate.cases},
          {"missing", gate.missing},
          {"not_judged", gate.not_judged}};
}

}  // namespace

std::string comparison_json(const Comparison& comparison) {
  const auto list = [&](const auto& items, auto* convert) -> Json {
    return transformed(items, std::bind_front(convert, std::cref(comparison)));
  };
  const Json root = {{"findings", opening_sentences(comparison)},
                     {"columns", list(comparison.columns, column_json)},
                     {"summaries", list(comparison.summaries, summary_json)},
                     {"pairs_only_in_baseline", comparison.pairs_only_in_baseline},
                     {"gate", comparison.gate ? gate_json(*comparison.gate) : Json()},
                     {"ranking", list(comparison.ranking, standing_json)},
                     {"cases", list(comparison.rows, row_json)}};
  // ASCII only, so that no character from a file can act as a control in a terminal.
  return root.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace glclbench
