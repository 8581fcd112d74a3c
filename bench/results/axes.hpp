// The axes of a case, stated once. Options, names, keys, titles, the repeat command, the protocol,
// JSON and CSV are all made from this table.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "bench/results/case.hpp"

namespace glclbench {

// Stands for an axis in code, as in `&Case::format`.
using AxisMember = std::variant<std::string Case::*, int Case::*, std::optional<int> Case::*,
                                std::optional<double> Case::*, std::optional<std::string> Case::*>;
using AxisMembers = std::vector<AxisMember>;

struct Axis {
  enum Role {
    kRoute,   // cases that differ only in such axes compete in one ranking
    kSize,    // a series runs along it
    kPace,    // changes the clock, but not the frames or their answers
    kFrames,  // changes the frames or their answers
  };

  AxisMember member;
  std::string_view field;   // in JSON and CSV; one that ends in _us is a time
  std::string_view option;  // without its dashes; empty if no option takes the value as it is
  std::string_view label;   // for people
  Role role = kFrames;
  std::string_view in_name;   // a format for its part of a case's name; empty for none
  std::string_view in_title;  // the same for a title, where the value is not the default
  std::string_view help;      // with it, the option is a list of the values below, or of times
  std::vector<std::string> choices;  // the default first; empty unless the names are fixed
  int most = 0;                      // of a count
  bool keeps_answers = false;        // it changes how frames travel, but not their pixels
  bool shapes_gl_object = false;     // it changes the object that GL's limits are measured on

  [[nodiscard]] bool is(AxisMember other) const { return member == other; }
  [[nodiscard]] bool is_time() const { return field.ends_with("_us"); }
  // Every case's name and record has it, even at its default.
  [[nodiscard]] bool required() const;
};

std::span<const Axis> all_axes();
const Axis& axis_of(AxisMember member);

// The two parts of the table: the axes that every result file has, and those that one may lack.
std::span<const Axis> basic_axes();
std::span<const Axis> further_axes();

// Calls `visit` with the axis's member of `of`, which is const if `of` is.
decltype(auto) visit_value(const Axis& axis, auto& of, auto&& visit) {
  return std::visit([&](auto member) -> decltype(auto) { return visit(of.*member); }, axis.member);
}

// As the option takes it, such as "rgba8" or "4ms"; empty where the axis does not apply.
std::string axis_text(const Axis& axis, const Case& of);
std::string time_text(double microseconds);

// The same for a foreign axis, and the option that its field's name suggests.
std::string axis_text(const ForeignValue& on);
std::string option_of(const ForeignValue& on);

// The case's value on that foreign axis, or else `usual`.
const ForeignValue& foreign_value(const Case& of, const ForeignValue& usual);

// ", lanes 2" for each foreign value of the case's route, or for each of its job.
std::string foreign_words(const Case& of, Axis::Role role = Axis::kFrames);

// Takes what axis_text() gave.
void set_axis(const Axis& axis, Case& of, const std::string& text);

// A threshold or a time of 0 counts as the default too.
bool at_default(const Axis& axis, const Case& of);

// Grouping keys: the case with these axes, or with all the others, put back to their defaults.
Case without(Case of, const AxisMembers& axes);
Case only(const Case& of, const AxisMembers& axes);
AxisMembers axes_in_role(Axis::Role role);
AxisMembers axes_with(bool Axis::*property);

// What the cases of one ranking have in common, and what those of one series of rankings do.
Case job_of(const Case& of);
Case series_key(const Case& of);

// "pbo-write/abs-diff/rgba8/1920x1080/throughput/depth:3/texture:cube"
std::string case_stem(const Case& of);

// "abs-diff, rgba8, throughput at depth 3, cube texture". Not yet fit for a terminal.
std::string case_title(const Case& of);

}  // namespace glclbench
