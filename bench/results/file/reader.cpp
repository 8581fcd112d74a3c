// The parsed file to records, with a check of every value.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/text.hpp"
#include "bench/results/file/fields.hpp"
#include "bench/results/file/json_tree.hpp"
#include "bench/results/file/result_file.hpp"
#include "bench/results/records/catalogue.hpp"
#include "bench/version.hpp"

namespace glclbench {
namespace {

// One value, and the way to it for messages.
class FieldReader {
 public:
  // The catalogue in `file` says which axes and stages a record has.
  FieldReader(const Parsed& root, const Results& file) : value_(root), file_(file) {}
  FieldReader(const Parsed& value, const FieldReader* parent, Field field, std::size_t index = 0)
      : value_(value), file_(parent->file_), parent_(parent), field_(field), index_(index) {}

  // A field that is absent or null keeps its default, unless it is required.
  void operator()(Field field, auto& member) const {
    expect(value_.is_object(), "an object");
    const auto found = value_.find(field.name);
    if (found != value_.end() && (field.required || !found->is_null())) {
      FieldReader(*found, this, field).read(member);
    } else if (field.required) {
      throw BadInput(FieldReader(value_, this, field).path() + " is missing");
    }
  }

 private:
  [[nodiscard]] std::string path() const {
    if (parent_ == nullptr) return "";
    const std::string outer = parent_->path();
    if (field_.name.empty()) return fmt::format("{}[{}]", outer, index_);
    return fmt::format("{}{}{}", outer, outer.empty() ? "" : ".", field_.name);
  }

  void expect(bool met, std::string_view what) const {
    if (met) return;
    const std::string found = value_.is_object()  ? "an object"
                              : value_.is_array() ? "a list"
                                                  : shortened(value_.dump(), 60);
    throw BadInput(fmt::format("{} must be {}, not {}", path(), what, found));
  }

  void read(bool& member) const {
    expect(value_.is_boolean(), "true or false");
    member = value_.get<bool>();
  }

  void read(std::string& member) const {
    expect(value_.is_string(), "a string");
    member = value_.get_ref<const std::string&>();
  }

  void read(double& member) const {
    // Keeps every ratio of two times finite.
    constexpr double kShortest = 1e-9, kLongest = 1e18;
    expect(value_.is_number(), "a number");
    member = value_.get<double>();
    if (field_.range == Field::kPositiveTime) {
      expect(member > 0, "a positive time");
      expect(member >= kShortest && member <= kLongest, "a time from 1e-9 to 1e18");
    }
    if (field_.range == Field::kTime) expect(member >= 0, "a time of zero or more");
  }

  // Tools that hold every number as a double write 256 as 256.0 or 2.56e2.
  template <std::integral T>
  void read(T& member) const {
    expect(value_.is_number(), "a whole number");
    const auto number = value_.get<double>();
    expect(number == std::trunc(number), "a whole number");
    const double low = field_.range == Field::kPositive ? 1 : std::numeric_limits<T>::min();
    const double high = std::min(static_cast<double>(std::numeric_limits<T>::max()), 0x1p53);
    if (number < low || number > high) expect(false, fmt::format("from {} to {}", low, high));
    member = static_cast<T>(number);
  }

  void read(Status& member) const {
    std::string name;
    read(name);
    const auto found = std::find(kStatusNames.begin(), kStatusNames.end(), name);
    if (found == kStatusNames.end()) {
      expect(false, fmt::format("one of {}", fmt::join(kStatusNames, ", ")));
    }
    member = static_cast<Status>(found - kStatusNames.begin());
  }

  void read(Stages& stages) const {
    expect(value_.is_object(), "an object");
    // JSON objects have no order, so that of a frame is restored from the catalogue.
    for (const StageRecord& stage : file_.stages) {
      if (value_.contains(stage.name)) {
        (*this)({stage.name, field_.range}, stages.emplace_back(stage.name, std::nullopt).second);
      }
    }
  }

  void read(std::variant<std::string, double>& member) const {
    if (value_.is_number()) return read(member.emplace<double>());
    member = value_.is_string() ? value_.get<std::string>() : value_.dump();
  }

  // Options are strings; anything else among them is an unknown field.
  void read(std::map<std::string, std::string>& options) const {
    expect(value_.is_object(), "an object");
    for (const auto& [name, option] : value_.get_ref<const Parsed::object_t&>()) {
      if (option.is_string()) options.emplace(name, option.get_ref<const std::string&>());
    }
  }

  template <class T>
  void read(std::optional<T>& member) const {
    read(member.emplace());
  }

  template <class T>
  void read(std::vector<T>& members) const {
    expect(value_.is_array(), "a list");
    for (std::size_t i = 0; i < value_.size(); ++i) {
      FieldReader(value_[i], this, {"", field_.range}, i).read(members.emplace_back());
    }
  }

  template <class Record>
  void read(Record& record) const {
    visit_fields(record, *this);
    if constexpr (std::is_same_v<Record, ContextRecord>) {
      read(record.custom);
      visit_fields(record, [&](Field own, const auto& /*member*/) {
        record.custom.erase(std::string(own.name));
      });
    }
    if constexpr (std::is_base_of_v<Case, Record>) {
      for (const AxisRecord& axis : file_.foreign_axes) {
        ForeignValue own = axis.usual;
        (*this)({axis.usual.field}, own.value);
        if (own != axis.usual) record.foreign.push_back(std::move(own));
      }
    }
    if constexpr (std::is_same_v<Record, CaseRecord>) {
      visit_axes(further_axes(), record, *this);
      if (record.status != Status::kOk) return;
      visit_figures(record, *this);
    }
  }

  const Parsed& value_;
  const Results& file_;
  const FieldReader* parent_ = nullptr;
  Field field_;
  std::size_t index_ = 0;
};

// Comes before any other field is judged, since a newer schema may have changed them all.
void check_schema(const Parsed& root, const FieldReader& file) {
  const auto context = root.find("context");
  if (context == root.end() || !context->contains("glclbench_schema")) {
    throw BadInput("not a glclbench result file: its JSON has no context.glclbench_schema");
  }
  int schema = 0;
  FieldReader(*context, &file, {"context"})(
      {"glclbench_schema", Field::kPositive, Field::kRequired}, schema);
  if (schema > kSchemaVersion) {
    throw BadInput(fmt::format(
        "written with schema {}, which is newer than schema {} of this version; update glclbench",
        schema, kSchemaVersion));
  }
}

void keep_foreign(std::vector<AxisRecord>& axes) {
  for (const Axis& own : all_axes()) {
    std::erase_if(axes, [&](const AxisRecord& axis) { return axis.usual.field == own.field; });
  }
  for (AxisRecord& axis : axes) axis.usual.of_route = axis.role == "route";
  std::ranges::sort(axes, {}, [](const AxisRecord& axis) { return axis.usual.field; });
}

}  // namespace

Results parse_results(std::string_view bytes, std::string_view name) {
  try {
    const Parsed root = parse_tree(bytes);
    Results results;
    const FieldReader read(root, results);
    check_schema(root, read);
    read({"axes"}, results.foreign_axes);
    keep_foreign(results.foreign_axes);
    read({"strategies"}, results.strategies);
    read({"stages"}, results.stages);
    read({"limit_kinds"}, results.limit_kinds);
    complete_catalogue(results);
    read({"context"}, results.context);
    read({"devices"}, results.devices);
    read({"cases", Field::kAny, Field::kRequired}, results.cases);
    read({"limits"}, results.limits);
    read({"fits"}, results.fits);
    complete_catalogue(results);  // again, for a strategy that only the cases name
    return results;
  } catch (const BadInput& error) {
    throw BadInput(printable(fmt::format("{}: {}", name, error.what())));
  }
}

Results read_unfinished(const std::string& path) {
  if (is_stream(path)) throw BadInput(fmt::format("--resume: {} is not a plain file", path));
  Results results = parse_results(read_file(path, kMaxResultBytes), path);
  const ContextRecord& context = results.context;
  if (context.complete) {
    throw BadInput(fmt::format("--resume: {} is complete, so nothing is left to measure", path));
  }
  if (context.glclbench_version != program_version() ||
      context.glclbench_commit != program_commit()) {
    throw BadInput(fmt::format(
        "--resume: {} is from glclbench {} ({}), and this is {} ({}); one run cannot mix builds",
        path, context.glclbench_version, context.glclbench_commit, program_version(),
        program_commit()));
  }
  return results;
}

void refuse_replacing_results(const std::string& path) {
  std::error_code ignored;
  if (is_stream(path) || !std::filesystem::is_regular_file(path_of(path), ignored)) return;
  std::string text;
  try {
    text = as_utf8(read_file(path, kMaxResultBytes));
  } catch (const BadInput&) {
    return;
  }
  if (text.find("\"glclbench_schema\"") != std::string::npos) {
    throw BadInput(
        fmt::format("{} is a result file, and would be lost; name another output", path));
  }
}

}  // namespace glclbench
