#include "bench/presenting/csv/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/analysis/wording.hpp"
#include "bench/results/file/fields.hpp"
#include "bench/results/records/device_index.hpp"
#include "strategies/stage.hpp"

namespace glclbench {
namespace {

// The stage columns that stand among the first figures. Scripts count on their places.
constexpr auto kFirstStages =
    std::to_array<std::string_view>({"gl_readback", "gl_copy", "acquire", "upload", "copy",
                                     "kernel", "release", "result_read", "waiting"});
// Those that follow all other released columns.
constexpr auto kLastStages =
    std::to_array<std::string_view>({"image_to_buffer", "buffer_to_image", "convert_output"});

std::string csv_cell(const std::string& text) { return csv_text(text); }
std::string csv_cell(Status status) { return std::string(name_of(status)); }
std::string csv_cell(const auto& number) { return fmt::format("{}", number); }

// A field visitor that flattens a case into its column names or its cells.
class CsvLine {
 public:
  enum Content { kNames, kValues };

  explicit CsvLine(Content content) : content_(content) {}

  template <class T>
  void operator()(Field field, const T& value) {
    if (content_ == kNames) {
      cells_.push_back(csv_text(prefix_ + std::string(field.name)));
    } else {
      cells_.push_back(absent_ ? "" : csv_cell(value));
    }
  }

  // An absent value still fills its columns.
  template <class T>
  void operator()(Field field, const std::optional<T>& value) {
    const bool outer = std::exchange(absent_, absent_ || !value);
    (*this)(field, value.value_or(T{}));
    absent_ = outer;
  }

  void operator()(Field field, const AnswerRecord& answer) { flatten(field, answer); }
  void operator()(Field field, const BoxRecord& box) { flatten(field, box); }

  void operator()(Field field, const std::vector<std::string>& words) {
    (*this)(field, joined(words, " "));
  }

  // A list of times is no single observation; only its length is given.
  void operator()(Field field, const std::vector<double>& times) {
    if (field.name != "repetition_medians_us") return;
    (*this)({"repetitions"}, times.empty() ? std::nullopt : std::optional(times.size()));
  }

  void operator()(Field /*field*/, const Stages& stages) {
    for (const std::string_view name : kFirstStages) add_stage(name, stages);
  }

  void add_stage(std::string_view name, const Stages& stages) {
    const auto found = std::ranges::find(stages, name, &Stages::value_type::first);
    (*this)({fmt::format("stage_{}_us", name)},
            found == stages.end() ? std::nullopt : found->second);
  }

  [[nodiscard]] std::string text() const { return fmt::format("{}\r\n", fmt::join(cells_, ",")); }

 private:
  void flatten(Field field, const auto& record) {
    std::string outer = std::exchange(prefix_, fmt::format("{}{}_", prefix_, field.name));
    visit_fields(record, *this);
    prefix_ = std::move(outer);
  }

  Content content_;
  bool absent_ = false;
  std::string prefix_;
  std::vector<std::string> cells_;
};

// "GL 4.5.0 NVIDIA 580.178.04, CL 580.178.04"
std::string drivers_text(const DeviceIndex& devices, const CaseRecord& record) {
  std::vector<std::string> drivers;
  if (const DeviceRecord* gl = devices.gl(record.gl_device)) drivers.push_back("GL " + gl->driver);
  if (const DeviceRecord* cl = devices.cl(record.cl_device)) drivers.push_back("CL " + cl->driver);
  return joined(drivers, ", ");
}

std::string build_text(const ContextRecord& context) {
  std::vector<std::string> parts = {context.glclbench_version, context.glclbench_commit,
                                    context.library_build_type};
  std::erase(parts, "");
  return joined(parts, " ");
}

struct ForeignColumns {
  std::map<std::string, ForeignValue> axes;  // their defaults, by field
  std::set<std::string> stages;
};

std::string csv_line(CsvLine::Content content, const std::string& file, const std::string& label,
                     const ContextRecord& context, const DeviceIndex& devices,
                     const CaseRecord& record, const ForeignColumns& foreign) {
  CsvLine line(content);
  line({"file"}, file);
  line({"label"}, label);
  // Released columns keep their places, so the fields that have come since go last.
  visit_fields(record, [&](const Field& field, const auto& value) {
    if (field.name != "gl_api") line(field, value);
  });
  devices.visit_names(record, line);
  constexpr std::size_t kPlacedFigures = 31, kPlacedAxes = 5;
  const auto add_figures = [&](bool placed) {
    std::size_t row = 0;
    visit_figures(record, [&](const Field& field, const auto& value) {
      if ((row++ < kPlacedFigures) == placed) line(field, value);
    });
  };
  add_figures(true);
  visit_axes(further_axes().first(kPlacedAxes), record, line);
  for (const StageInfo& stage : kStages) {
    if (!contains(kFirstStages, stage.name) && !contains(kLastStages, stage.name))
      line.add_stage(stage.name, record.stages_us);
  }
  line({"date"}, context.date);
  line({"driver"}, drivers_text(devices, record));
  line({"build"}, build_text(context));
  line({"throughput_method"}, method_of(context, record));
  add_figures(false);
  visit_axes(further_axes().subspan(kPlacedAxes), record, line);
  line({"gl_api"}, record.gl_api);
  for (const std::string_view stage : kLastStages) line.add_stage(stage, record.stages_us);
  for (const auto& axis : foreign.axes) {
    std::visit([&](const auto& value) { line({axis.first}, value); },
               foreign_value(record, axis.second).value);
  }
  for (const std::string& stage : foreign.stages) line.add_stage(stage, record.stages_us);
  return line.text();
}

}  // namespace

std::string csv_table(const std::vector<NamedResults>& files) {
  ForeignColumns foreign;
  for (const auto& [path, results] : files) {
    for (const AxisRecord& axis : results.foreign_axes)
      foreign.axes.emplace(axis.usual.field, axis.usual);
    for (const StageRecord& stage : results.stages) foreign.stages.insert(stage.name);
  }
  for (const StageInfo& stage : kStages) foreign.stages.erase(std::string(stage.name));
  std::string text = csv_line(CsvLine::kNames, "", "", {},
                              DeviceIndex(std::span<const DeviceRecord>()), {}, foreign);
  for (const auto& [path, results] : files) {
    const ContextRecord& context = results.context;
    const std::string label = context.label.empty() ? text_of(path_of(path).stem()) : context.label;
    const DeviceIndex devices(results.devices);
    for (const CaseRecord& record : results.cases) {
      text += csv_line(CsvLine::kValues, path, label, context, devices, record, foreign);
    }
  }
  return text;
}

int run_csv(const CsvOptions& options) {
  const std::vector<NamedResults> files = read_inputs(options);
  for (const auto& [path, results] : files) {
    if (const auto caveat = method_caveat(results)) complain(path + ": " + *caveat);
  }
  write_output(options.out, csv_table(files));
  return kExitOk;
}

}  // namespace glclbench
