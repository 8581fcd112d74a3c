"""--direction round-trip: the output image goes back into a GL texture."""

import re

import pytest

from harness import HOST, SHARING, STRATEGIES
from pictures import assert_right_answers, noise, save_pair

BACK = ("--direction", "round-trip")
# Larger than any answer's tallies, so that a fault can single out the frames.
FRAME = ("--size", 128)
FRAME_BYTES = 128 * 128 * 4


@pytest.mark.sanitize
@pytest.mark.parametrize("context", ["egl", "glfw"])
def test_every_strategy_in_both_modes(bench, context):
    frame, reference = noise(37, 21, 1), noise(37, 21, 2)
    result = bench.on_best(*save_pair(bench, frame, reference), *BACK, "--mode", "all",
                           "--context", context)
    assert len(result.cases) == 2 * len(STRATEGIES)
    assert_right_answers(result, frame, reference)
    for case in result.ok:
        assert case["direction"] == "round-trip" and "round-trip" in case["name"]
        assert case["limit_us"] > 0


@pytest.mark.parametrize("layer", ["bgra", "srgb", "gl-event"])
def test_pixels_return_however_the_driver_shares(bench, layer):
    texture_format = {"bgra": "rgba8,rgb8", "srgb": "srgb8-alpha8"}.get(layer, "rgba8")
    result = bench.emulated("--size", "33x17", *BACK, "--format", texture_format, "--mode", "all",
                            "--strategy", ",".join((*SHARING, "gl-compute")), layer=layer)
    result.assert_measured()
    result.assert_one_answer_per_job()


@pytest.mark.parametrize("strategy", SHARING)
def test_one_acquire_takes_both_objects(bench, strategy):
    log = bench.folder / "calls.txt"
    bench.emulated("--size", 32, *BACK, "--strategy", strategy, "--benchmark_min_time=50x",
                   layer=f"log={log}").assert_measured()
    assert log.read_text().count("together 2") >= 50


@pytest.mark.windows
def test_a_workload_without_an_image_says_so(bench):
    result = bench.emulated("--size", 32, *BACK, "--workload", "all", "--strategy",
                            "readback,shared-image,gl-compute")
    for case in result.cases:
        if case["workload"] == "abs-diff":
            assert case["status"] == "ok"
        else:
            assert case["status"] == "unsupported"
            assert re.search(f"{case['workload']} .*no .*image", case["reason"])


@pytest.mark.parametrize("routes, fault", [
    (SHARING, "drop-release"), (HOST, f"drop-read,min-bytes={FRAME_BYTES // 16}")])
def test_downloads_that_stop_are_a_mismatch(bench, routes, fault):
    result = bench.emulated(*FRAME, *BACK, "--mode", "all", "--strategy", ",".join(routes),
                            "--benchmark_min_time=30x", fault=f"{fault},after=8", code=1)
    assert result.statuses("name") == dict.fromkeys(result.statuses("name"), "mismatch")


@pytest.mark.parametrize("mode", ["latency", "throughput"])
@pytest.mark.parametrize("strategy, fault", [
    ("shared-image", "drop-release"), ("pbo-write", f"drop-read,min-bytes={FRAME_BYTES}")])
def test_one_dropped_download_among_the_timed_frames(bench, strategy, fault, mode):
    # Each of three slots counts for itself, and the warm-up has no room for so many frames.
    result = bench.emulated(*FRAME, *BACK, "--mode", mode, "--strategy", strategy,
                            "--benchmark_min_time=2000x", fault=f"{fault},after=500,count=1",
                            code=1)
    assert result.case()["status"] == "mismatch"
    assert int(re.search(r"frame (\d+)", result.case()["reason"])[1]) >= 400
