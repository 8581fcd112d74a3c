// A comparison as text.
#pragma once

#include <string>
#include <vector>

#include "bench/base/sheet.hpp"
#include "bench/presenting/compare/comparison.hpp"

namespace glclbench {

std::string comparison_text(const Comparison& comparison, SheetStyle style = {});
std::string comparison_json(const Comparison& comparison);
// A test suite for each later file, with a test for each case of the baseline. Needs a gate.
std::string comparison_junit(const Comparison& comparison);

// With more files than this, the text has a line for each file and none for each case.
inline constexpr std::size_t kMostFilesByCase = 3;

// The answer: which is faster, where and by how much, and which is slow among its twins.
std::vector<std::string> opening_sentences(const Comparison& comparison);

// "1920×1080 (abs-diff, rgba8, latency)"
std::string contest_title(const Contest& contest);

// The lists after the tables: slower and broken cases, and what else a reader must know.
void add_remarks(Sheet& sheet, const Comparison& comparison);

std::string ratio_text(double ratio);
std::string interval_text(const TimeRatio& ratio);

// "the machine's limit moved too (GL readback, direct: 1.291 times as long)"
std::string moved_limit_text(const MovedLimit& limit);

// "kernel grew from 72.9 µs to 140 µs", of the stage that gained the most time; empty if none did.
std::string grown_stage_text(const Results& results, const CaseRecord& before,
                             const CaseRecord& after);

}  // namespace glclbench
