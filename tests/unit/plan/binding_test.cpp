#include "bench/measuring/plan/binding.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"

namespace glclbench {
namespace {

using enum Parameter::Role;
using testing::ElementsAre;
using testing::HasSubstr;

Parameter pointer(const std::string& name) { return {name, "uint*", Parameter::kGlobal, true}; }
Parameter reads(const std::string& name) { return {name, "image2d_t", Parameter::kImage}; }
Parameter writes(const std::string& name) { return {name, "image2d_t", Parameter::kImage, true}; }

std::vector<Parameter::Role> roles(const Program& declared, const Assignments& arguments = {}) {
  std::vector<Parameter::Role> found;
  for (const Launch& launch : bind_program(declared, arguments, {}).launches) {
    for (const Parameter& parameter : launch.parameters) found.push_back(parameter.role);
  }
  return found;
}

std::string refusal(const std::function<void()>& work) try {
  work();
  return "accepted";
} catch (const BadInput& error) {
  return error.what();
}

TEST(Binding, TheFirstParameterIsTheFrameUnlessAnotherIsNamed) {
  const Program two{{{"k", {pointer("a"), pointer("b")}}}};
  EXPECT_THAT(roles(two), ElementsAre(kFrame, kOwn));
  EXPECT_THAT(roles(two, {{"b", "frame"}}), ElementsAre(kOwn, kFrame));
  EXPECT_THAT(roles(two, {{"a", "output"}}), ElementsAre(kOutput, kFrame));
  EXPECT_THAT(roles({{{"k", {writes("a"), reads("b")}}}}), ElementsAre(kOutput, kFrame));
}

TEST(Binding, LaterKernelsShareByName) {
  EXPECT_THAT(roles({{{"k", {reads("a"), writes("b")}}, {"l", {reads("b"), pointer("a")}}}}),
              ElementsAre(kFrame, kOutput, kOutput, kFrame));
  EXPECT_THAT(roles({{{"k", {reads("a"), writes("b")}}, {"l", {reads("b"), writes("c")}}}}),
              ElementsAre(kFrame, kOwn, kOwn, kOutput));
}

TEST(Binding, WhatCannotWorkIsRefused) {
  const Program images{{{"k", {reads("a"), reads("b"), writes("c")}}}};
  EXPECT_THAT(refusal([&] { roles(images); }), HasSubstr("add --arg b="));
  EXPECT_THAT(refusal([&] { roles(images, {{"b", "output"}}); }), HasSubstr("read the output"));
  EXPECT_THAT(refusal([&] { roles(images, {{"c", "frame"}}); }), HasSubstr("it takes output"));
  EXPECT_THAT(refusal([] { roles({{{"k", {writes("a")}}}}); }), HasSubstr("=frame"));
  EXPECT_THAT(refusal([] {
                roles({{{"k", {reads("a"), writes("b"), pointer("output")}}}});
              }),
              HasSubstr("both an image and a buffer"));
  EXPECT_THAT(refusal([] {
                roles({{{"k", {reads("a"), {"s", "struct S"}}}}});
              }),
              HasSubstr("nothing can fill `struct S s`"));
}

TEST(Binding, TheGridAndTheBuffersAreRoundedUpToWholeGroups) {
  const Program declared{{{"k", {reads("a"), pointer("b")}, {}, {16, 16, 1}}}};
  const Program program = bind_program(declared, {}, {});
  EXPECT_THAT(program.launches[0].global_for({1920, 1080}), ElementsAre(1920, 1088));
  EXPECT_EQ(program.bytes_of(program.result(), format_named("rgba8"), {1920, 1080}),
            1920 * 1088 * 4);
  EXPECT_THAT(refusal([&] {
                bind_program(declared, {}, {{"k", "64x64/8x8"}});
              }),
              HasSubstr("write --grid k=64x64/16x16"));
}

TEST(Binding, MalformedValuesAreRefused) {
  for (const char* grid : {"0", "8/", "/8", "8x8/8", "8/4/2", "1x1x1x1", "-1", "65536x65536", "x"})
    EXPECT_THROW(parse_grid(grid), BadInput) << grid;
  for (const char* text : {"n", "n=", "=1", "n=1=2", "n=1,"})
    EXPECT_THROW(parse_assignments(text, ""), BadInput) << text;
  for (const char* size : {"4", "0b", "kb", "1.5kb", "-1b", "99999999999999999999b", "2000gb"})
    EXPECT_FALSE(bytes_in(size)) << size;
  EXPECT_EQ(bytes_in("8mb"), 8 << 20);
}

TEST(Binding, FoldersAreTakenOutOfTheCompilersOptions) {
  const CompilerOptions options = parse_compiler_options(R"( -Ia  -DX=1 -I "C:\b c" -w -I d)");
  EXPECT_EQ(options.text, "-DX=1 -w");
  EXPECT_THAT(options.folders, ElementsAre("a", R"(C:\b c)", "d"));
  EXPECT_THROW(parse_compiler_options("-w -I"), BadInput);
}

}  // namespace
}  // namespace glclbench
