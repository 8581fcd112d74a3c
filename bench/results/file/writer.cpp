// Records to JSON text. Whatever they hold, the reader accepts the result.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "bench/base/text.hpp"
#include "bench/results/file/fields.hpp"
#include "bench/results/file/result_file.hpp"
#include "bench/results/records/device_index.hpp"

namespace glclbench {
namespace {

using Written = nlohmann::ordered_json;

class FieldWriter {
 public:
  // A figure that is an empty list is absent, like any other figure; elsewhere a list stays one.
  enum EmptyList { kAsList, kAsNull };

  explicit FieldWriter(EmptyList empty_list = kAsNull) : empty_list_(empty_list) {
    object_.get_ref<Written::object_t&>().reserve(16);
  }

  void operator()(Field field, const auto& member) {
    // Names are unique, so the ordered object's linear search for each can be skipped.
    object_.get_ref<Written::object_t&>().emplace_back(field.name, value(member, field.range));
  }

  [[nodiscard]] bool has(const std::string& name) const { return object_.contains(name); }

  [[nodiscard]] std::string text() const {
    return object_.dump(-1, ' ', false, Written::error_handler_t::replace);
  }

 private:
  static Written number(double number, Field::Range range) {
    constexpr double kExactBelow = 0x1p53;
    if (!std::isfinite(number)) return nullptr;
    if (range == Field::kTime) number = std::max(0.0, number);
    if (range == Field::kPositiveTime) number = std::max(0.001, number);
    if (range == Field::kAny || std::abs(number) >= kExactBelow) return number;
    if (range != Field::kExact) return std::round(number * 1000) / 1000;
    if (number != std::trunc(number)) return number;
    return static_cast<std::int64_t>(number);
  }

  template <class T>
  Written value(const T& member, Field::Range range) const {
    if constexpr (std::is_same_v<T, double>) {
      return number(std::isfinite(member) ? member : 0, range);
    } else if constexpr (std::is_same_v<T, Status>) {
      return name_of(member);
    } else if constexpr (std::is_constructible_v<Written, T>) {
      return member;
    } else {
      FieldWriter nested;
      visit_fields(member, nested);
      if constexpr (std::is_same_v<T, AnswerRecord>) {
        if (member.sum) nested.object_.erase("box");
        if (!member.sum) nested.object_.erase("sum");
        if (!member.sum && !member.max) nested.object_.erase("max");
      }
      return std::move(nested.object_);
    }
  }

  template <class T>
  Written value(const std::optional<T>& member, Field::Range range) const {
    if (!member) return nullptr;
    if constexpr (std::is_same_v<T, double>) return number(*member, range);
    return value(*member, range);
  }

  template <class T>
  Written value(const std::vector<T>& members, Field::Range range) const {
    Written list = Written::array();
    for (const T& member : members) {
      if constexpr (std::is_same_v<T, double>) {
        if (!std::isfinite(member)) continue;
      }
      list.push_back(value(member, range));
    }
    if (list.empty() && empty_list_ == kAsNull) return nullptr;
    return list;
  }

  [[nodiscard]] Written value(const Stages& stages, Field::Range range) const {
    Written object;
    for (const auto& [name, time] : stages) object[name] = value(time, range);
    return object;
  }

  EmptyList empty_list_;
  Written object_ = Written::object();
};

FieldWriter written(const auto& record) {
  FieldWriter writer;
  visit_fields(record, writer);
  return writer;
}

// A top-level list with one record on each line.
void write_section(std::string& text, std::string_view name, const auto& records,
                   const auto& write) {
  text += fmt::format(",\n\"{}\":[", name);
  const char* separator = "\n";
  for (const auto& record : records) text += std::exchange(separator, ",\n") + write(record).text();
  text += records.empty() ? "]" : "\n]";
}

FieldWriter written_case(CaseRecord record, const DeviceIndex& devices) {
  if (record.status == Status::kOk && !is_measured(record)) {
    record.status = Status::kError;
    record.reason = "the clock gave no usable time";
  }
  if (record.reason) record.reason = shortened(*record.reason, kMaxReasonBytes);
  FieldWriter writer = written(record);
  visit_axes(further_axes(), record, writer);
  devices.visit_names(record, writer);
  if (record.status != Status::kOk) record = {};
  visit_figures(record, writer);
  return writer;
}

FieldWriter written_axis(const Axis& axis) {
  constexpr auto kRoleNames = std::to_array({"route", "size", "pace", "frames"});
  const Case defaults;
  FieldWriter writer;
  writer({"field"}, axis.field);
  writer({"label"}, axis.label);
  writer({"role"}, kRoleNames.at(axis.role));
  visit_value(axis, defaults, [&](const auto& value) { writer({"default"}, value); });
  return writer;
}

FieldWriter written_row(const BenchmarkRow& row, std::string_view time_unit) {
  FieldWriter writer;
  const std::string& name = row.record->name;
  writer({"name"}, row.aggregate.empty() ? name : fmt::format("{}_{}", name, row.aggregate));
  writer({"family_index"}, row.family);
  writer({"per_family_instance_index"}, 0);
  writer({"run_name"}, name);
  writer({"run_type"}, row.aggregate.empty() ? "iteration" : "aggregate");
  writer({"repetitions"}, row.repetitions);
  writer({"threads"}, 1);
  if (row.aggregate.empty()) {
    writer({"repetition_index"}, row.repetition);
  } else {
    writer({"aggregate_name"}, row.aggregate);
    writer({"aggregate_unit"}, row.is_ratio() ? "percentage" : "time");
  }
  writer({"iterations"}, row.iterations);
  const double unit = row.is_ratio() ? 1 : microseconds_per(time_unit);
  writer({"real_time"}, row.real_time / unit);
  writer({"cpu_time"}, row.cpu_time / unit);
  writer({"time_unit"}, time_unit);
  for (const auto& [counter, value] : row.counters) writer({counter}, value);
  return writer;
}

std::size_t count_repetitions(const auto& records, std::size_t more_for_each) {
  std::size_t count = 0;
  for (const auto& record : records) count += record.repetition_medians_us.size() + more_for_each;
  return count;
}

ContextRecord with_bounded_warnings(ContextRecord context) {
  std::vector<std::string>& warnings = context.warnings;
  if (warnings.size() > kMaxWarnings) {
    const std::size_t more = warnings.size() - kMaxWarnings + 1;
    warnings.resize(kMaxWarnings);
    warnings.back() = fmt::format("and {} more warnings", more);
  }
  for (std::string& warning : warnings) warning = shortened(warning, kMaxReasonBytes);
  return context;
}

}  // namespace

std::string to_json_text(const Results& results, BenchmarkRows rows, std::string_view time_unit) {
  constexpr std::size_t kAggregates = 4;
  ContextRecord context = with_bounded_warnings(results.context);
  if (rows == BenchmarkRows::kPerRepetition &&
      count_repetitions(results.cases, kAggregates) > kMaxRepetitionRows) {
    rows = BenchmarkRows::kPerCase;
    context.warnings.emplace_back(
        "too many repetitions for a row each in benchmarks; see repetition_medians_us in cases");
  }
  const bool brief_limits = count_repetitions(results.limits, 0) > kMaxLimitRepetitions;
  if (brief_limits) {
    context.warnings.emplace_back("too many repetitions to list in limits; only medians are kept");
  }

  FieldWriter head(FieldWriter::kAsList);
  head({"glclbench_schema"}, kSchemaVersion);
  visit_fields(context, head);
  for (const auto& [key, value] : context.custom) {
    std::string name = printable(key);
    while (head.has(name)) name.insert(0, "user_");
    head({name}, value);
  }
  std::string text = "{\n\"context\":" + head.text();
  const DeviceIndex devices(results.devices);
  write_section(text, "devices", results.devices, written<DeviceRecord>);
  write_section(text, "cases", results.cases,
                [&](const CaseRecord& record) { return written_case(record, devices); });
  write_section(text, "limits", results.limits, [&](LimitRecord limit) {
    if (brief_limits) limit.repetition_medians_us.clear();
    return written(limit);
  });
  write_section(text, "fits", results.fits, written<FitRecord>);
  write_section(text, "axes", all_axes(), written_axis);
  write_section(text, "strategies", results.strategies, written<StrategyRecord>);
  write_section(text, "stages", results.stages, written<StageRecord>);
  write_section(text, "limit_kinds", results.limit_kinds, written<LimitKindRecord>);
  write_section(text, "benchmarks", benchmark_rows(results.cases, rows),
                [&](const BenchmarkRow& row) { return written_row(row, time_unit); });
  text += "\n}\n";
  return text;
}

}  // namespace glclbench
