"""Google Benchmark's flags and variables do what the library's users expect."""

import csv
import io
import time

import pytest

from harness import BRIEF, Result, strict_json

ONE = ("--size", 16, "--strategy", "gl-compute", "--gl", "llvmpipe")
NAME = "gl-compute/abs-diff/rgba8/16x16/latency"
AGGREGATES = [f"{NAME}_{kind}" for kind in ("mean", "median", "stddev", "cv")]


@pytest.mark.windows
def test_context_unit_and_aggregates_reach_the_files(bench):
    result = bench.run(*ONE, "--benchmark_repetitions=3", "--benchmark_time_unit=ms",
                       "--benchmark_context=ticket=7,seed=mine", "--benchmark_out=rows.json",
                       "--benchmark_report_aggregates_only", "--benchmark_counters_tabular=true",
                       "--benchmark_enable_random_interleaving=true", "--benchmark_color=true")
    assert (result.context["ticket"], result.context["user_seed"]) == ("7", "mine")
    assert result.context["seed"] == 1
    rows = Result(bench.folder / "rows.json").data["benchmarks"]
    assert [row["name"] for row in rows] == AGGREGATES
    assert rows[1]["time_unit"] == "ms" and rows[1]["answer_us"] == result.case()["answer_us"]
    assert rows[1]["real_time"] == pytest.approx(result.case()["median_us"] / 1000)
    assert AGGREGATES[0] in result.stdout and " ms " in result.stdout and "\x1b[" in result.stdout


@pytest.mark.windows
def test_csv_on_standard_output_and_the_table_in_a_file(bench):
    result = bench.run(*ONE, "--benchmark_repetitions=2", "--benchmark_format=csv",
                       "--benchmark_display_aggregates_only=true", "--benchmark_out=table.txt",
                       "--benchmark_out_format=console")
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert [row["name"] for row in rows] == AGGREGATES
    mean, median, deviation, ratio = (float(row["real_time"]) for row in rows)
    assert median == pytest.approx(result.case()["median_us"], rel=1e-4)
    assert ratio == pytest.approx(deviation / mean, abs=1e-3)
    assert (bench.folder / "table.txt").read_text().count(NAME) == 2 + len(AGGREGATES)


@pytest.mark.windows
def test_variables_count_unless_a_flag_is_given(bench):
    variables = {"BENCHMARK_FILTER": "^gl-compute", "BENCHMARK_REPETITIONS": 2,
                 "BENCHMARK_MIN_TIME": "3x", "BENCHMARK_FORMAT": "json"}
    done = bench.call("--size", 16, "--gl", "llvmpipe", "--benchmark_repetitions=1",
                      "--out", "a.json", env=variables)
    (case,) = strict_json(done.stdout)["cases"]
    assert (case["name"], case["sample_count"]) == (NAME, 3)
    assert bench.call(*ONE, env={"BENCHMARK_LIST_TESTS": "true"}).stdout == NAME + "\n"
    assert "BENCHMARK_TIME_UNIT" in bench.call(env={"BENCHMARK_TIME_UNIT": "h"}, code=2).stderr


def test_a_dry_run_takes_one_sample_and_idle_flags_are_noted(bench):
    result = bench.run(*ONE, "--benchmark_dry_run", "--benchmark_perf_counters=CYCLES", "--v=2")
    assert result.case()["sample_count"] == 1
    assert result.stderr.count("has no effect") == 2


def test_the_warm_up_lasts_at_least_as_long_as_asked(bench):
    start = time.monotonic()
    result = bench.run(*ONE, "--benchmark_min_warmup_time=2")
    assert time.monotonic() - start >= 2 and result.case()["sample_count"] == 2


def test_two_formats_cannot_share_an_output(bench):
    done = bench.call(*ONE, *BRIEF, "--out", "-", "--benchmark_format=csv", code=2)
    assert "standard output" in done.stderr and done.stdout == ""
