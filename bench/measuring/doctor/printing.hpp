// The devices, and with an examination the doctor's findings too, as text or as JSON.
#pragma once

#include <optional>
#include <string>

#include "bench/measuring/doctor/examination.hpp"
#include "gpu/advice.hpp"

namespace glclbench {

std::string findings_text(const Inventory& inventory, const Examination& examination);
std::string findings_json(const Inventory& inventory, const Examination& examination,
                          bool examined);

struct Explanation {
  std::optional<int> code;
  std::string name;
  Advice advice;
};
// Of an error's number or name, a symptom, or a line that holds one. Throws BadInput.
Explanation explain(const std::string& typed);
std::string explanation_text(const Explanation& explained);
std::string explanation_json(const Explanation& explained);

}  // namespace glclbench
