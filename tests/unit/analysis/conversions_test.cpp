#include "bench/results/analysis/conversions.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/unit/analysis/made_up.hpp"

namespace glclbench {
namespace {

// Of a route that converts, beside one that takes 400 µs without.
std::string note_for(double median_us, const Stages& stages) {
  Results results = run_of({timed("external-memory", 512, median_us), timed("striped", 512, 400)});
  results.cases.front().stages_us = stages;
  return conversion_note(findings_of(results, {}).front()).value_or("");
}

TEST(Conversions, OneThatCostsTheLeadIsNamedWithWhatWouldBeSaved) {
  EXPECT_EQ(note_for(450, {{"image_to_buffer", 80}, {"kernel", 30}}),
            "At 512×512 a conversion decides the ranking: external-memory spends 80.0 µs on it. "
            "With a kernel that takes the frame as an image it would lead, about 30.0 µs ahead of "
            "what striped has now.");
}

TEST(Conversions, ALeadersOwnIsNamedToo) {
  EXPECT_THAT(note_for(300, {{"buffer_to_image", 20}, {"convert_output", 30}}),
              testing::HasSubstr("spends 50.0 µs on a conversion, which a kernel that takes the "
                                 "frame and the output as a pointer would save"));
  EXPECT_THAT(note_for(300, {{"convert_output", 30}}),
              testing::HasSubstr("the output in the same form as the frame"));
}

TEST(Conversions, OneThatChangesNothingIsNot) {
  EXPECT_EQ(note_for(500, {{"image_to_buffer", 80}}), "");
  EXPECT_EQ(note_for(450, {{"copy", 80}}), "");
  EXPECT_EQ(note_for(450, {{"image_to_buffer", std::nullopt}}), "");
}

}  // namespace
}  // namespace glclbench
