#include <algorithm>
#include <nlohmann/json.hpp>

#include "bench/base/text.hpp"
#include "bench/presenting/compare/formats.hpp"

namespace glclbench {
namespace {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

// "CL driver" as "cl_driver", and "can't tell" as "cant_tell".
std::string json_name(std::string_view words) {
  std::string name = lower_case(words);
  std::erase(name, '\'');
  std::replace(name.begin(), name.end(), ' ', '_');
  return name;
}

Json column_json(const Comparison& comparison, const PairColumn& column) {
  Json machine;
  for (const MachineFact& fact : column.facts()) machine[json_name(fact.name)] = fact.value;
  return {{"id", column.id},
          {"file", column.file->path},
          {"label", column.file->results.context.label},
          {"pair", column.pair},
          {"emulated", column.emulated},
          {"baseline", column.baseline ? Json(comparison.columns[*column.baseline].id) : Json()},
          {"machine", std::move(machine)}};
}

Json cell_json(const std::string& column, const ComparedCell& cell) {
  const std::optional<Interval> interval = cell.ratio ? cell.ratio->interval : std::nullopt;
  return {{"column", column},
          {"status", name_of(cell.record->status)},
          {"reason", or_null(cell.record->reason)},
          {"median_us", or_null(cell.record->median_us)},
          {"ratio", cell.ratio ? Json(cell.ratio->ratio) : Json()},
          {"ci95_low", interval ? Json(interval->low) : Json()},
          {"ci95_high", interval ? Json(interval->high) : Json()},
          {"verdict", cell.ratio ? Json(name_of(cell.ratio->verdict)) : Json()}};
}

Json row_json(const Comparison& comparison, const ComparedRow& row) {
  Json results = Json::array();
  for (const auto& [column, cell] : row.cells) {
    results.push_back(cell_json(comparison.columns[column].id, cell));
  }
  const CaseRecord& record = *row.cells.begin()->second.record;
  return {{"name", row.key},         {"strategy", record.strategy},  {"workload", record.workload},
          {"format", record.format}, {"width", record.width},        {"height", record.height},
          {"mode", record.mode},     {"results", std::move(results)}};
}

Json remark_names(const std::vector<CaseRemark>& remarks) {
  Json names = Json::array();
  for (const CaseRemark& remark : remarks) names.push_back(remark.key);
  return names;
}

Json summary_json(const Comparison& comparison, const ColumnSummary& summary) {
  Json verdicts;
  for (std::size_t i = 0; i < kVerdictNames.size(); ++i) {
    verdicts[json_name(kVerdictNames.at(i))] = summary.verdicts.at(i);
  }
  Json differences = Json::object();
  for (const FactChange& change : summary.differences) {
    differences[json_name(change.name)] = {{"baseline", change.baseline}, {"value", change.value}};
  }
  return {{"column", comparison.columns[summary.column].id},
          {"baseline", comparison.columns[summary.baseline].id},
          {"compared", summary.compared},
          {"geometric_mean", or_null(summary.geometric_mean)},
          {"verdicts", std::move(verdicts)},
          {"differences", std::move(differences)},
          {"only_in_baseline", summary.only_in_baseline},
          {"only_here", summary.only_here},
          {"no_longer_ok", remark_names(summary.no_longer_ok)},
          {"newly_ok", summary.newly_ok},
          {"gate_failures", remark_names(summary.gate_failures)}};
}

Json gate_json(const Comparison& comparison) {
  if (!comparison.fail_slower_percent) return nullptr;
  return {{"fail_slower_percent", *comparison.fail_slower_percent},
          {"passed", comparison.gate == GateOutcome::kPassed},
          {"message", gate_sentence(comparison)}};
}

}  // namespace

std::string comparison_json(const Comparison& comparison) {
  const auto list = [&](const auto& items, const auto& convert) {
    Json converted = Json::array();
    for (const auto& item : items) converted.push_back(convert(comparison, item));
    return converted;
  };
  const Json root = {{"columns", list(comparison.columns, column_json)},
                     {"summaries", list(comparison.summaries, summary_json)},
                     {"pairs_only_in_baseline", comparison.pairs_only_in_baseline},
                     {"gate", gate_json(comparison)},
                     {"cases", list(comparison.rows, row_json)}};
  // ASCII only, so that no character from a file can act as a control in a terminal.
  return root.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace glclbench
