// The figures of an ok case. A row is all that a result field needs besides its measurement: the
// member, the worker's message, merging, JSON and CSV follow from it. A new row goes last, since
// the CSV's columns keep their order.
//
//   range   see Field::Range
//   merge   how the repetitions' values become the case's:
//             median   for times
//             mean, most
//             list     for notes: the texts that occurred, as "readback,shader"
//             usual    the value of most repetitions
//             derived  the supervisor works it out
#pragma once

// clang-format off
#define GLCLBENCH_FIGURES(ROW) \
  /*  name                   type                          range          merge */ \
  ROW(median_us,             std::optional<double>,        kPositiveTime, derived) \
  ROW(ci95_low_us,           std::optional<double>,        kPositiveTime, derived) \
  ROW(ci95_high_us,          std::optional<double>,        kPositiveTime, derived) \
  ROW(answer_us,             std::optional<double>,        kPositiveTime, median) \
  ROW(p05_us,                std::optional<double>,        kPositiveTime, derived) \
  ROW(p95_us,                std::optional<double>,        kPositiveTime, derived) \
  ROW(cpu_us,                std::optional<double>,        kTime,         median) \
  ROW(gb_per_s,              std::optional<double>,        kAny,          derived) \
  ROW(setup_us,              std::optional<double>,        kTime,         median) \
  ROW(first_frame_us,        std::optional<double>,        kTime,         median) \
  ROW(limit_us,              std::optional<double>,        kTime,         derived) \
  ROW(render_us,             std::optional<double>,        kTime,         median) \
  ROW(added_latency_us,      std::optional<double>,        kSignedTime,   median) \
  ROW(sample_count,          std::optional<std::uint64_t>, kAny,          derived) \
  ROW(stages_us,             Stages,                       kTime,         median) \
  ROW(answer,                std::optional<AnswerRecord>,  kAny,          usual) \
  ROW(sync,                  std::optional<std::string>,   kAny,          usual) \
  ROW(split_rows,            std::optional<std::string>,   kAny,          derived) \
  ROW(flags,                 std::vector<std::string>,     kAny,          derived) \
  ROW(repetition_medians_us, std::vector<double>,          kPositiveTime, derived) \
  ROW(samples_us,            std::vector<double>,          kPositiveTime, derived) \
  ROW(tuned,                 std::optional<std::string>,   kAny,          list) \
  ROW(cost_us,               std::optional<double>,        kSignedTime,   median) \
  ROW(repetition_costs_us,   std::vector<double>,          kSignedTime,   derived) \
  ROW(detour,                std::optional<std::string>,   kAny,          list) \
  ROW(disturbance,           std::optional<std::string>,   kAny,          list) \
  ROW(pinning,               std::optional<std::string>,   kAny,          list) \
  ROW(gpu_clock_mhz,         std::optional<int>,           kAny,          derived) \
  ROW(gpu_memory_clock_mhz,  std::optional<int>,           kAny,          derived) \
  ROW(gpu_temperature_c,     std::optional<int>,           kAny,          derived) \
  ROW(throttle_reasons,      std::vector<std::string>,     kAny,          derived) \
  ROW(answer_p95_us,         std::optional<double>,        kPositiveTime, median) \
  ROW(held_us,               std::optional<double>,        kTime,         median) \
  ROW(late_share,            std::optional<double>,        kAny,          mean) \
  ROW(worst_us,              std::optional<double>,        kPositiveTime, most) \
  ROW(check_us,              std::optional<double>,        kTime,         median)
// clang-format on
