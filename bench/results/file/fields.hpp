// Each record's fields, stated once for the JSON writer, the JSON reader and the CSV writer.
// A visitor is called as `visit(Field, member)`, with a const member if the record is const.
#pragma once

#include <concepts>
#include <string_view>
#include <type_traits>

#include "bench/results/axes.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

struct Field {
  // The writer brings a number into its range, and the reader refuses one outside it.
  enum Range {
    kAny,
    kPositive,
    kExact,  // written as an integer when whole
    kSignedTime,
    kTime,  // zero or more
    kPositiveTime,
  };
  static constexpr bool kRequired = true;

  std::string_view name;
  Range range = kAny;
  bool required = false;
};

template <class T, class Record>
concept RecordOf = std::same_as<std::remove_const_t<T>, Record>;

void visit_fields(RecordOf<BoxRecord> auto& r, auto&& visit) {
  visit({"left", Field::kAny, Field::kRequired}, r.left);
  visit({"top", Field::kAny, Field::kRequired}, r.top);
  visit({"right", Field::kAny, Field::kRequired}, r.right);
  visit({"bottom", Field::kAny, Field::kRequired}, r.bottom);
}

void visit_fields(RecordOf<AnswerRecord> auto& r, auto&& visit) {
  visit({"sum", Field::kExact}, r.sum);
  visit({"max", Field::kExact}, r.max);
  visit({"changed", Field::kAny, Field::kRequired}, r.changed);
  visit({"box"}, r.box);
}

void visit_axes(std::span<const Axis> axes, auto& r, auto&& visit) {
  for (const Axis& axis : axes) {
    const Field::Range range = axis.is_time() ? Field::kTime : Field::kExact;
    visit_value(axis, r, [&](auto& value) {
      using Value = std::remove_cvref_t<decltype(value)>;
      const bool count = std::is_same_v<Value, int> || std::is_same_v<Value, std::optional<int>>;
      visit({axis.field, count ? Field::kPositive : range, axis.required()}, value);
    });
  }
}

// What every case has, whatever its status.
void visit_fields(RecordOf<CaseRecord> auto& r, auto&& visit) {
  visit({"name", Field::kAny, Field::kRequired}, r.name);
  visit_axes(basic_axes(), r, visit);
  visit({"frame_bytes"}, r.frame_bytes);
  visit({"kernel_bytes"}, r.kernel_bytes);
  visit({"pair"}, r.pair);
  visit({"gl_device"}, r.gl_device);
  visit({"cl_device"}, r.cl_device);
  visit({"gl_context"}, r.gl_context);
  visit({"gl_api"}, r.gl_api);
  visit({"uses_opencl"}, r.uses_opencl);
  visit({"cross_device"}, r.cross_device);
  visit({"emulated"}, r.emulated);
  visit({"status", Field::kAny, Field::kRequired}, r.status);
  visit({"reason"}, r.reason);
  visit({"command"}, r.command);
}

// What only an ok case has.
void visit_figures(auto& r, auto&& visit) {
#define GLCLBENCH_VISIT(name, type, range, merge) \
  visit({#name, Field::range, std::string_view(#name) == "median_us"}, r.name);
  GLCLBENCH_FIGURES(GLCLBENCH_VISIT)
#undef GLCLBENCH_VISIT
}

void visit_fields(RecordOf<LimitRecord> auto& r, auto&& visit) {
  visit({"kind", Field::kAny, Field::kRequired}, r.kind);
  visit({"workload"}, r.workload);
  visit({"format"}, r.format);
  visit({"width"}, r.width);
  visit({"height"}, r.height);
  visit({"pair"}, r.pair);
  visit({"gl_device"}, r.gl_device);
  visit({"cl_device"}, r.cl_device);
  visit({"gl_context"}, r.gl_context);
  visit({"gl_api"}, r.gl_api);
  visit({"bytes"}, r.bytes);
  visit({"median_us", Field::kTime, Field::kRequired}, r.median_us);
  visit({"gb_per_s"}, r.gb_per_s);
  visit({"repetition_medians_us", Field::kTime}, r.repetition_medians_us);
  visit({"p05_us", Field::kTime}, r.p05_us);
  visit({"axes"}, r.axes);
}

void visit_fields(RecordOf<FitRecord> auto& r, auto&& visit) {
  visit({"strategy", Field::kAny, Field::kRequired}, r.strategy);
  visit({"workload"}, r.workload);
  visit({"format"}, r.format);
  visit({"pair"}, r.pair);
  visit({"sizes"}, r.sizes);
  visit({"fixed_us", Field::kSignedTime, Field::kRequired}, r.fixed_us);
  visit({"us_per_mb", Field::kSignedTime, Field::kRequired}, r.us_per_mb);
  visit({"kernel_us_per_mb", Field::kSignedTime}, r.kernel_us_per_mb);
  visit({"copy_us_per_mb", Field::kSignedTime}, r.copy_us_per_mb);
  visit({"zero_copy"}, r.zero_copy);
  visit_axes(further_axes(), r, visit);
}

void visit_fields(RecordOf<StrategyRecord> auto& r, auto&& visit) {
  visit({"name", Field::kAny, Field::kRequired}, r.name);
  visit({"route"}, r.route);
  visit({"summary"}, r.summary);
  visit({"colour"}, r.colour);
  visit({"marker"}, r.marker);
  visit({"example"}, r.example);
}

void visit_fields(RecordOf<AxisRecord> auto& r, auto&& visit) {
  visit({"field", Field::kAny, Field::kRequired}, r.usual.field);
  visit({"label"}, r.label);
  visit({"role"}, r.role);
  visit({"default"}, r.usual.value);
}

void visit_fields(RecordOf<StageRecord> auto& r, auto&& visit) {
  visit({"name", Field::kAny, Field::kRequired}, r.name);
  visit({"label"}, r.label);
  visit({"colour"}, r.colour);
  visit({"copies"}, r.copies);
}

void visit_fields(RecordOf<LimitKindRecord> auto& r, auto&& visit) {
  visit({"name", Field::kAny, Field::kRequired}, r.name);
  visit({"group"}, r.group);
  visit({"label"}, r.label);
}

void visit_fields(RecordOf<DeviceRecord> auto& r, auto&& visit) {
  visit({"api", Field::kAny, Field::kRequired}, r.api);
  visit({"index", Field::kAny, Field::kRequired}, r.index);
  visit({"name", Field::kAny, Field::kRequired}, r.name);
  visit({"vendor"}, r.vendor);
  visit({"driver"}, r.driver);
  visit({"platform"}, r.platform);
  visit({"uuid"}, r.uuid);
  visit({"pcie_link"}, r.pcie_link);
  visit({"software"}, r.software);
  visit({"sharing_listed"}, r.sharing_listed);
  visit({"sharing_works"}, r.sharing_works);
}

void visit_fields(RecordOf<CacheRecord> auto& r, auto&& visit) {
  visit({"type"}, r.type);
  visit({"level"}, r.level);
  visit({"size"}, r.size);
  visit({"num_sharing"}, r.num_sharing);
}

void visit_fields(RecordOf<InputRecord> auto& r, auto&& visit) {
  visit({"role"}, r.role);
  visit({"name"}, r.name);
  visit({"sha256"}, r.sha256);
}

void visit_fields(RecordOf<ContextRecord> auto& r, auto&& visit) {
  visit({"glclbench_version"}, r.glclbench_version);
  visit({"glclbench_commit"}, r.glclbench_commit);
  visit({"throughput_method"}, r.throughput_method);
  visit({"label"}, r.label);
  visit({"date"}, r.date);
  visit({"seed"}, r.seed);
  visit({"options"}, r.options);
  visit({"inputs"}, r.inputs);
  visit({"os"}, r.os);
  visit({"cpu"}, r.cpu);
  visit({"num_cpus"}, r.num_cpus);
  visit({"mhz_per_cpu"}, r.mhz_per_cpu);
  visit({"cpu_scaling_enabled"}, r.cpu_scaling_enabled);
  visit({"caches"}, r.caches);
  visit({"load_avg"}, r.load_avg);
  visit({"library_build_type"}, r.library_build_type);
  visit({"virtual_machine"}, r.virtual_machine);
  visit({"emulated"}, r.emulated);
  visit({"complete"}, r.complete);
  visit({"duration_s"}, r.duration_s);
  visit({"peak_memory_mb"}, r.peak_memory_mb);
  visit({"warnings"}, r.warnings);
}

}  // namespace glclbench
