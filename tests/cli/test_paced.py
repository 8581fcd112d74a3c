"""An application that starts a frame at each tick: --mode paced, --fps and --preset vsync."""

import csv
import io
import re
import statistics

import pytest

from harness import FORMATS, IMPORTING, SHARING, STRATEGIES, TEXTURES, WORKLOADS

# Such frames take far less than a tick, even on a busy machine.
SMALL = ("--size", 32, "--fps", 20)
PACED_FIELDS = ("held_us", "late_share", "worst_us")


@pytest.mark.windows
@pytest.mark.sanitize
def test_a_rate_selects_the_mode_for_every_route_and_direction(bench):
    result = bench.on_best(*SMALL, "--direction", "all")
    assert set(result.statuses()) == set(STRATEGIES)
    result.assert_one_answer_per_job()
    for case in result.ok:
        assert (case["mode"], case["fps"], case["depth"], case["batch"]) == ("paced", 20, 3, None)
        assert case["cost_us"] == pytest.approx(case["median_us"] - case["render_us"], abs=0.1)
        assert case["median_us"] == pytest.approx(statistics.median(case["samples_us"]), abs=0.1)
        assert case["worst_us"] == pytest.approx(max(case["samples_us"]), abs=0.1)
        assert case["held_us"] >= 0 and case["answer_us"] <= case["median_us"] + 0.1


@pytest.mark.parametrize("axis, values", [("format", FORMATS), ("texture", TEXTURES),
                                          ("workload", WORKLOADS)])
def test_every_job_can_be_paced(bench, axis, values):
    direction = "to-cl" if axis == "workload" else "round-trip"  # not all have an image to return
    result = bench.on_best(*SMALL, f"--{axis}=all", "--direction", direction, "--strategy",
                           "shared-image,background-pbo")
    assert {case[axis] for case in result.ok} == set(values)


@pytest.mark.parametrize("depth", [1, 3])
def test_the_imported_routes_can_be_paced(bench, depth):
    result = bench.on_pretend("geforce", *SMALL, "--depth", depth, "--direction=all", "--strategy",
                              ",".join(IMPORTING))
    assert [case["status"] for case in result.cases] == ["ok"] * 4


@pytest.mark.windows
def test_a_route_that_refuses_at_once_ends_its_threads(bench):
    result = bench.on_cpu("--size", ",".join(map(str, range(16, 46))), "--fps", 20,
                          "--direction=all", "--strategy", ",".join(IMPORTING), code=3)
    assert [case["status"] for case in result.cases] == ["unsupported"] * 120


def test_the_other_modes_have_none_of_its_fields(bench):
    result = bench.on_cpu("--size", 32, "--strategy", "readback", "--mode", "all")
    assert [case["mode"] for case in result.cases] == ["latency", "throughput"]
    assert all(case[name] is None for case in result.cases for name in ("fps", *PACED_FIELDS))


def test_a_slow_upload_delays_the_answer_but_does_not_hold_the_rendering_thread(bench):
    case = bench.emulated("--size", 64, "--fps", 10, "--strategy", "background-pbo",
                          "--benchmark_min_time=7x", fault="slow,us=30000,min-bytes=16384").case()
    assert 30_000 < case["median_us"] and case["cost_us"] > 25_000 and case["held_us"] < 15_000


def test_one_stall_is_the_worst_frame_and_a_late_one(bench):
    case = bench.emulated("--size", 64, "--fps", 10, "--strategy", "background-pbo",
                          "--benchmark_min_time=20x",
                          fault="slow,us=150000,min-bytes=16384,after=18,count=1").case()
    assert case["worst_us"] > 150_000 and case["median_us"] < 100_000
    late = [time for time in case["samples_us"] if time > 100_000]
    assert late and case["late_share"] == pytest.approx(len(late) / 20)


def test_a_rate_that_cannot_be_kept_is_no_time(bench):
    result = bench.emulated("--size", 64, "--fps", "10,100", "--strategy", "readback",
                            fault="slow,us=20000,min-bytes=16384")
    assert result.statuses("fps") == {10: "ok", 100: "unsupported"}
    assert "cannot keep 100 frames a second" in result.case(fps=100)["reason"]


def test_the_rate_that_can_be_kept_counts_whole_frames_of_a_round_trip(bench):
    result = bench.emulated("--size", 64, "--fps", 100, "--depth", "3,8", "--strategy",
                            "readback,gl-compute", "--direction", "round-trip",
                            fault="slow,us=20000,min-bytes=16384")
    for depth in (3, 8):
        reason = result.case(strategy="readback", depth=depth)["reason"]
        assert float(re.search(r"but only ([\d.]+)", reason)[1]) <= 52


@pytest.mark.parametrize("strategy, direction, fault", [
    ("shared-image", "to-cl", "stale,after=12,count=1"),
    ("background-pbo", "to-cl", "drop-write,after=4,count=1,min-bytes=4096"),
    ("shared-image", "round-trip", "drop-release,after=6,count=1"),
])
def test_one_wrong_frame_is_a_mismatch(bench, strategy, direction, fault):
    result = bench.emulated("--size", 32, "--fps", 50, "--strategy", strategy, "--direction",
                            direction, "--benchmark_min_time=45x", fault=fault, code=1)
    assert result.case()["status"] == "mismatch"


def test_the_vsync_preset(bench):
    names = bench.call("--preset", "vsync", "--strategy", "readback", "--gl", "llvmpipe", "--cl",
                       "pocl", "--benchmark_list_tests").stdout.split()
    assert names == ["readback/abs-diff/rgba8/1280x720/paced/depth:3/render-time:4ms/render:draw"
                     "/fps:60"]


@pytest.mark.parametrize("options, words", [
    ("--fps 0", "1 to 1000"), ("--fps 1001", "1 to 1000"), ("--fps nan", "1 to 1000"),
    ("--batch 4", "add --depth 4"), ("--batch 0", "--batch"),
])
def test_a_wrong_rate_or_batch_is_refused(bench, options, words):
    assert words in bench.call(*options.split(), code=2).stderr


def test_the_summary_and_the_csv_say_when_the_answer_comes(bench):
    result = bench.on_cpu("--size", 32, "--fps", 29.97, "--strategy", "readback,pbo-write")
    header = next(line for line in result.stdout.splitlines() if "p05" in line).split()
    assert {"cost", "answer", "held", "late"} <= set(header)
    assert "29.97 frames a second" in result.stdout
    for row in csv.DictReader(io.StringIO(bench.call("csv", result.path).stdout)):
        case = result.case(strategy=row["strategy"])
        for name in ("fps", "answer_us", *PACED_FIELDS):
            assert float(row[name]) == pytest.approx(case[name], abs=0.01)


@pytest.mark.parametrize("direction", ["to-cl", "round-trip"])
def test_a_release_that_follows_the_answer_is_not_forgotten(bench, direction):
    log = bench.folder / "calls.log"
    result = bench.on_pretend("geforce", *SMALL, "--strategy", ",".join(SHARING), "--direction",
                              direction, layer=f"log={log}")
    assert [case["status"] for case in result.cases] == ["ok"] * len(SHARING)
    calls = [line.split()[0] for line in log.read_text().splitlines()]
    assert calls.count("acquire") == calls.count("release") > 0
