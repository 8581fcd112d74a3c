// The devices, and with an examination the doctor's findings too, as text or as JSON.
#pragma once

#include <string>

#include "bench/measuring/doctor/examination.hpp"

namespace glclbench {

std::string findings_text(const Inventory& inventory, const Examination& examination);
std::string findings_json(const Inventory& inventory, const Examination& examination,
                          bool examined);

struct Explanation {
  std::optional<int> code;
  std::string name, cause, next_step;
};
std::string explanation_json(const Explanation& explained);

// Broken into lines of at most 100 columns; all but the first are indented two more.
std::string wrapped(const std::string& text, std::size_t indent);

}  // namespace glclbench
