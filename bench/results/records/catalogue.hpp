// What a result file says about the names that it uses, so that its readers need know none of them.
#pragma once

#include <string_view>

#include "bench/results/records/records.hpp"

namespace glclbench {

// Adds this build's entry for every strategy, stage and kind of limit that has none, and a bare one
// for any other strategy among the cases. Afterwards each strategy has a colour and a marker.
void complete_catalogue(Results& results);

// The entry of that name among `entries`, or null.
template <class Entry>
const Entry* entry_named(const std::vector<Entry>& entries, std::string_view name) {
  for (const Entry& entry : entries) {
    if (entry.name == name) return &entry;
  }
  return nullptr;
}

}  // namespace glclbench
