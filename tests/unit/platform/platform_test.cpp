// The child of each process test is this program, running one of the disabled tests.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

#include "platform/machine.hpp"
#include "platform/process.hpp"
#include "platform/sha256.hpp"

namespace glclbench {
namespace {

constexpr double kPatienceSeconds = 60;
constexpr std::size_t kMoreThanAPipeHolds = 3 << 20;

Process::Launch child(const std::string& test, double patience_s = kPatienceSeconds) {
  return {
      "",
      {"platform_test", "--gtest_also_run_disabled_tests", "--gtest_filter=DISABLED_Child." + test},
      {{"GLCLBENCH_WORD", "ü 日"}},
      patience_s};
}

Process::Ending end_of(Process& process) {
  char byte = 0;
  EXPECT_FALSE(process.receive(&byte, 1));
  return process.ending().value();
}

TEST(DISABLED_Child, Echoes) {
  std::string bytes(kMoreThanAPipeHolds, ' ');
  ASSERT_TRUE(receive_from_parent(bytes.data(), bytes.size()));
  ASSERT_TRUE(send_to_parent(bytes));
}

TEST(DISABLED_Child, Fails) {
  ASSERT_TRUE(send_to_parent("!"));
  std::fprintf(stderr, "first\n%s\n", variable("GLCLBENCH_WORD").c_str());
  std::fflush(stderr);
  std::_Exit(7);
}

TEST(DISABLED_Child, Hangs) {
  ASSERT_TRUE(send_to_parent("!"));
  std::this_thread::sleep_for(std::chrono::hours(1));
}

TEST(Process, CarriesEveryByteBothWays) {
  std::string sent(kMoreThanAPipeHolds, ' ');
  for (std::size_t i = 0; i < sent.size(); ++i) sent[i] = static_cast<char>(i % 257);
  Process process(child("Echoes"));
  ASSERT_TRUE(process.send(sent));
  std::string received(sent.size(), ' ');
  ASSERT_TRUE(process.receive(received.data(), received.size()));
  EXPECT_TRUE(received == sent);
  EXPECT_EQ(end_of(process).failure, "");
}

TEST(Process, WhatCameBeforeTheEndIsKept) {
  Process process(child("Fails"));
  while (!process.ending()) std::this_thread::yield();
  char byte = 0;
  EXPECT_TRUE(process.receive(&byte, 1) && byte == '!');
  EXPECT_EQ(process.await_input(kPatienceSeconds), Wait::kReadable);
  EXPECT_EQ(end_of(process).failure, "exit code 7");
  EXPECT_EQ(end_of(process).last_words, "ü 日");
}

TEST(Process, ASilentChildHoldsNoOneAndIsStopped) {
  Process process(child("Hangs", 0));
  char byte = 0;
  ASSERT_EQ(process.await_input(kPatienceSeconds), Wait::kReadable);
  ASSERT_TRUE(process.receive(&byte, 1));
  EXPECT_EQ(process.await_input(0.01), Wait::kTimeout);
  EXPECT_FALSE(process.receive(&byte, 1));
  EXPECT_FALSE(process.send(std::string(kMoreThanAPipeHolds, ' ')));
  EXPECT_FALSE(process.ending());
  process.stop();
  EXPECT_NE(end_of(process).failure, "");
}

TEST(Sha256, GivesTheStandardsDigestOfAbc) {
  Sha256 hash;
  hash.add("a", 1);
  hash.add("bc", 2);
  EXPECT_EQ(fmt::format("{:02x}", fmt::join(hash.digest(), "")),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Machine, HasItsFacts) {
  EXPECT_THAT(machine_facts().os, testing::HasSubstr(" ("));
  EXPECT_GE(usable_cpus(), 1);
  EXPECT_GT(available_host_bytes(), std::size_t{1} << 20);
}

}  // namespace
}  // namespace glclbench
