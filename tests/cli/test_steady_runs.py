"""A throughput figure is elapsed time over frames, whatever the single frames took."""

import json
import statistics
import subprocess
import sys

import pytest

from harness import BINARY, ROOT, Bench, Result


def uneven(folder, way, *options):
    """With the usual sampling, on frames that themselves take next to no time."""
    bench = Bench(folder, binary=BINARY.parent / "tests" / "glclbench_extended")
    bench.call("--gl", "llvmpipe", "--cl", "pocl", "--strategy", "uneven-route", "--size", 16,
               "--mode", "throughput", "--benchmark_repetitions=1", "--out", "run.json", *options,
               env={"UNEVEN": way})
    return Result(folder / "run.json").case()


@pytest.mark.parametrize("way, depth", [("stalls", 3), ("bursts", 2), ("bursts", 3)])
def test_time_that_is_lost_unevenly_is_in_the_figure(tmp_path, way, depth):
    case = uneven(tmp_path, way, "--depth", depth)
    assert case["median_us"] > 9200
    assert case["cost_us"] == pytest.approx(case["median_us"] - case["render_us"], abs=0.1)


def test_the_figure_is_the_mean_of_the_samples(tmp_path):
    case = uneven(tmp_path, "stalls", "--benchmark_min_time=22x")
    assert case["sample_count"] == 22
    assert case["median_us"] == pytest.approx(statistics.mean(case["samples_us"]), rel=1e-4)
    assert case["median_us"] > 10_000


def test_tuning_sees_a_stall(tmp_path):
    assert uneven(tmp_path, "either")["tuned"] == "even"


def test_a_load_that_cannot_be_had_is_flagged(bench):
    result = bench.on_cpu("--size", 256, "--strategy", "readback", "--render-time", "0.001ms")
    assert "uncalibrated" in result.case()["flags"] and "uncalibrated" in result.stdout


def test_a_run_is_held_against_the_plain_clock(bench):
    plain = Bench(bench.folder, binary=BINARY.parent / "tests" / "glclbench_plain_clock")
    truth = plain.on_cpu("--size", 16, "--strategy", "readback", "--mode", "throughput")

    def misses(factor, flags):
        case = truth.case() | {"median_us": truth.case()["median_us"] * factor, "flags": flags}
        (bench.folder / "run.json").write_text(json.dumps(truth.data | {"cases": [case]}))
        done = subprocess.run([sys.executable, ROOT / "scripts" / "ratios.py", "run.json",
                               "--plain", truth.path], cwd=bench.folder, capture_output=True,
                              text=True, check=True)
        return done.stdout.count("gap / allowed")

    assert [misses(1.04, []), misses(0.94, []), misses(0.94, ["noisy"])] == [0, 1, 0]
