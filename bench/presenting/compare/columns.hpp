// Splits result files into columns, one for each device pair, and chooses each one's baseline.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "bench/presenting/inputs/inputs.hpp"
#include "bench/results/analysis/series.hpp"

namespace glclbench {

inline constexpr std::size_t kMaxColumns = 1000;

// One fact about a run or its machine, such as its "CL driver". Empty where it is not known.
struct MachineFact {
  std::string_view name;
  std::string value;
  bool of_run = false;  // of the build or its settings, and not of the machine
};

struct PairColumn : MeasuredPair {
  std::string id;  // "B", or "B0", "B1"... where the file has several pairs
  const NamedResults* file = nullptr;
  std::vector<std::pair<std::string, const CaseRecord*>> cases;  // with their keys
  std::unordered_map<std::string, const CaseRecord*> by_key;

  // Cases on no single CL device are filed under the first pair of their GL device and context,
  // and stand for all of its pairs. This is that pair's column.
  std::size_t first_of_gl = 0;

  std::optional<std::size_t> baseline;  // none in the first file
  // Whether this is the pair of its file that takes the baseline's place, and not an extra one.
  bool successor = false;

  // The run's label or its file's name, with the id if the file has several pairs.
  std::string name;

  [[nodiscard]] std::string method(const Case& of) const;
  // The same facts, in the same order, for every column.
  [[nodiscard]] std::vector<MachineFact> facts() const;
  // Whether the devices are of one model, under any driver and in any machine.
  [[nodiscard]] bool same_model(const PairColumn& other) const;
  // Whether it is the very same machine, with the same drivers and system.
  [[nodiscard]] bool same_machine(const PairColumn& other) const;
};

// What a case is paired by: its name without the pair, and with the axes that names leave out.
std::string case_key(const CaseRecord& record);

// The columns point into `files`. Throws BadInput if a pair holds one case twice.
std::vector<PairColumn> pair_columns(std::span<const NamedResults> files);

}  // namespace glclbench
