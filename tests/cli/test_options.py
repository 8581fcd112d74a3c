"""Exit codes, limits on the input, presets, and Google Benchmark's flags."""

import re

import pytest

from harness import STRATEGIES, Result

CPU = ("--gl", "llvmpipe", "--cl", "pocl")


def listed(bench, *arguments):
    return bench.call(*CPU, "--benchmark_list_tests", *arguments).stdout.split()


@pytest.mark.windows
@pytest.mark.sanitize
@pytest.mark.parametrize("arguments, words", [
    ("--size 32769x1", "32,?768"),
    ("--size 16385", r"2\^28|268,?435,?456"),
    ("--size 0", "--size"),
    ("--size 1..1024 --format all --workload all --mode all --depth 1,2,3,4", "10,?000"),
    ("--depth 17", "16"),
    ("--strategy pbo-wirte", "pbo-write"),
    ("--format rbga8", "rgba8"),
    ("--workload tilesad", "tile-sad"),
    ("--stratgy readback", "--strategy"),
    ("docter", "doctor"),
    ("--threshold 0,5", "--threshold"),
    ("--split 0:1", "--split"),
    ("--split 0:1,1:1 --strategy shared-image", "mapped-pbo"),
    ("--input new.png", "--reference"),
    ("--benchmark_filter=(", "--benchmark_filter"),
    ("--benchmark_repetitions=0", "--benchmark_repetitions"),
])
def test_a_bad_option_is_refused_before_any_driver_is_needed(bench, no_gl, arguments, words):
    done = bench.call(*arguments.split(), env=no_gl, code=2)
    assert re.search(words, done.stderr), done.stderr
    assert done.stdout == "" and list(bench.folder.iterdir()) == []


@pytest.mark.windows
def test_help_and_version(bench):
    text = bench.call("--help").stdout
    assert "Examples" in text and all(name in text for name in STRATEGIES)
    assert re.search(r"\d+\.\d+\.\d+", bench.call("--version").stdout)


@pytest.mark.windows
def test_nothing_measured_is_exit_3(bench):
    result = bench.on_cpu("--size", 16, "--strategy", "shared-image", code=3)
    assert result.case()["status"] == "unsupported"


@pytest.mark.parametrize("required, code", [("readback", 0), ("shared-image", 3), ("hardware", 3)])
def test_require(bench, required, code):
    result = bench.on_cpu("--size", 16, "--strategy", "readback,shared-image",
                          "--require", required, code=code)
    assert (f"--require {required}" in result.stderr) == (code == 3)


def test_a_failure_outranks_require(bench):
    result = bench.emulated("--size", 16, "--strategy", "shared-image", "--require", "hardware",
                            fault="zeros", code=1)
    assert "--require hardware" in result.stderr


@pytest.mark.parametrize("preset, sizes", [
    ("quick", {"256x256", "1024x1024"}),
    ("default", {"256x256", "512x512", "1024x1024", "1920x1080"})])
def test_presets_on_software_devices(bench, preset, sizes):
    assert sorted(listed(bench, "--preset", preset)) == sorted(
        f"{name}/abs-diff/rgba8/{size}/latency" for name in STRATEGIES for size in sizes)
    assert list(bench.folder.iterdir()) == []


@pytest.mark.windows
def test_names_and_sizes_in_any_spelling(bench):
    names = listed(bench, "--strategy", "PBO-Write", "--size", "3X2,5×4,720P,8..16")
    assert names == [f"pbo-write/abs-diff/rgba8/{size}/latency"
                     for size in ("3x2", "5x4", "1280x720", "8x8", "16x16")]


@pytest.mark.windows
def test_the_filter_keeps_or_drops(bench):
    kept = listed(bench, "--size", 16, "--benchmark_filter=^mapped-(pbo|host)/")
    dropped = listed(bench, "--size", 16, "--benchmark_filter=-^mapped-(pbo|host)/")
    assert len(kept) == 2 and sorted(kept + dropped) == sorted(listed(bench, "--size", 16))
    assert "nothing" in bench.call(*CPU, "--benchmark_filter=nothing", code=2).stderr


@pytest.mark.sanitize
def test_repetitions_and_samples_are_as_asked(bench):
    case = bench.on_best("--size", 16, "--strategy", "readback", "--benchmark_repetitions=3",
                         "--benchmark_min_time=50x", "--benchmark_out=rows.json").case()
    assert len(case["repetition_medians_us"]) == 3
    assert case["sample_count"] == 150 and len(case["samples_us"]) == 100
    assert case["ci95_low_us"] <= case["median_us"] <= case["ci95_high_us"]
    rows = Result(bench.folder / "rows.json").data["benchmarks"]
    assert [row["real_time"] for row in rows[:3]] == case["repetition_medians_us"]
    assert [row["aggregate_name"] for row in rows[3:]] == ["mean", "median", "stddev", "cv"]


def test_a_least_time_still_takes_the_least_samples(bench):
    result = bench.on_best("--size", 16, "--strategy", "readback", "--benchmark_min_time=0.001s")
    assert result.case()["sample_count"] >= 10


def test_options_without_effect_are_pointed_out(bench):
    said = bench.call("--depth", 2, "--threshold", 4, "--benchmark_list_tests").stderr
    assert "--depth has no effect" in said and "--threshold has no effect" in said
