"""Drivers that crash, hang, refuse or deliver wrong pixels."""

import re
import shlex

import pytest

from harness import HOST, IMAGE_ROUTES, RUSTICL, SHARING, WORKLOADS, Result, layered
from pictures import noise, save_pair

TWO_ROUTES = ("--size", 32, "--strategy", "shared-image,readback")


@pytest.mark.sanitize
@pytest.mark.parametrize("fault, status, words", [
    ("crash", "crashed", "SIGSEGV"),
    ("abort", "crashed", "SIGABRT"),
    ("error", "error", "clEnqueueAcquireGLObjects gave CL_OUT_OF_RESOURCES (-5)"),
])
def test_a_failure_stays_in_its_case(bench, fault, status, words):
    result = bench.emulated("--size", "16,24,32", "--strategy", "shared-image,readback",
                            fault=f"{fault},width=24", code=1)
    failed = result.case(strategy="shared-image", width=24)
    assert failed["status"] == status and len(result.ok) == 5
    assert words in failed["reason"] and "first frame" in failed["reason"]
    assert failed["name"] not in [row["name"] for row in result.data["benchmarks"]]


def test_a_hang_on_one_format_is_given_up(bench):
    options = ("--size", 32, "--strategy", "shared-image", "--format", "r8,rgba8")
    # Fills the driver's cache: a first build may take longer than the short timeout.
    bench.emulated(*options)
    result = bench.emulated(*options, "--timeout", 3, fault="hang,format=r8", code=1)
    assert result.statuses("format") == {"r8": "timeout", "rgba8": "ok"}


@pytest.mark.sanitize
def test_a_driver_that_crashes_while_listing_is_named_and_left_out(bench):
    env = RUSTICL | layered(fault="crash-listing,platform=rusticl")
    listing = bench.json("devices", env=env)
    platforms = [device["platform"] for device in listing["cl"]]
    assert "Portable Computing Language" in platforms and "rusticl" not in platforms
    assert any("rusticl" in hint.lower() and "SIGSEGV" in hint for hint in listing["hints"])
    result = bench.on_cpu(*TWO_ROUTES, env=env, warns=True)
    result.assert_measured()
    assert "rusticl" in " ".join(result.context["warnings"]).lower()
    assert "SIGSEGV" in bench.call("--cl", "rusticl", env=env, code=2).stderr


def test_a_driver_that_hangs_while_listing_is_named_and_left_out(bench):
    result = bench.run("--gl", "llvmpipe", "--size", 8, "--strategy", "gl-compute", "--timeout", 3,
                       env=layered(fault="hang-listing,platform=rusticl"), warns=True)
    assert re.search("rusticl.* hung", " ".join(result.context["warnings"]).lower())


@pytest.mark.parametrize("fault, words", [
    ("context-9999", "clCreateContext .*-9999"), ("null-entry", "clGetGLContextInfoKHR is null")])
def test_sharing_that_is_only_listed_is_unsupported(bench, fault, words):
    result = bench.emulated("--size", 32, "--strategy", ",".join((*SHARING, *HOST)), fault=fault)
    assert {case["strategy"] for case in result.ok} == set(HOST)
    for name in SHARING:
        case = result.case(strategy=name)
        assert case["status"] == "unsupported" and re.search(words, case["reason"])


@pytest.mark.windows
@pytest.mark.sanitize
@pytest.mark.parametrize("fault, damage", [
    ("zeros", "zeros"), ("swapped", "swapped channels"), ("tiled", "tiled"),
    ("flipped", "flipped"), ("stale,after=1", "stale")])
def test_wrong_pixels_are_found_and_named(bench, fault, damage):
    result = bench.emulated(*TWO_ROUTES, fault=fault, code=1)
    assert result.statuses() == {"shared-image": "mismatch", "readback": "ok"}
    reason = result.case(strategy="shared-image")["reason"]
    assert re.search(r"first bad pixel \(\d+, \d+\)", reason) and f"likely {damage}" in reason


@pytest.mark.parametrize("size", ["1x1", "32"])
def test_stale_pixels_are_found_in_every_workload_and_mode(bench, size):
    result = bench.emulated("--size", size, "--strategy", ",".join(SHARING), "--workload", "all",
                            "--mode", "all", fault="stale,after=1", code=1)
    assert set(result.statuses("name").values()) == {"mismatch"}


@pytest.mark.windows
def test_a_kernel_that_does_nothing_is_not_fast(bench):
    result = bench.emulated(*TWO_ROUTES, fault="broken-kernel", code=1)
    assert set(result.statuses().values()) == {"mismatch"}


@pytest.mark.windows
@pytest.mark.sanitize
def test_one_dropped_upload_among_the_timed_frames(bench):
    # The warm-up has room for a few hundred such frames at most.
    result = bench.emulated("--size", 256, "--strategy", "pbo-write", "--benchmark_min_time=2000x",
                            fault="drop-write,after=1000,count=1", code=1)
    case = result.case()
    assert case["status"] == "mismatch" and case["median_us"] is None
    assert re.match(r"frame 1000: expected sum \d+.*; got sum \d+", case["reason"])


@pytest.mark.parametrize("workload", WORKLOADS)
def test_uploads_that_lose_their_last_pixel_from_the_third_frame_on(bench, workload):
    # Not shared-buffer, whose buffer ends in padding.
    result = bench.emulated("--size", 32, "--workload", workload, "--mode", "all", "--strategy",
                            ",".join((*HOST, *IMAGE_ROUTES)), "--benchmark_min_time=12x",
                            fault="last-pixel,after=2,min-bytes=2048", code=1)
    assert result.statuses("name") == dict.fromkeys(result.statuses("name"), "mismatch")


@pytest.mark.parametrize("options, pixel_bytes, byte, after", [
    (("--workload", "changed-region"), 4, -1, 0),
    (("--workload", "changed-region"), 4, 0, 1),
    (("--workload", "changed-region"), 4, 8450, 2),
    (("--workload", "all", "--threshold", 1e30, "--format", "rgba32f"), 16, -4, 2)])
@pytest.mark.parametrize("routes, fault", [
    ("pbo-write,mapped-host", "drop-write"), ("shared-image", "stale")])
def test_uploads_that_lose_one_byte(bench, routes, fault, options, pixel_bytes, byte, after):
    """Rows of 128 pixels have no padding, so the reference's upload loses the same byte."""
    size = 128 * 32 * pixel_bytes
    result = bench.emulated("--size", "128x32", *options, "--mode", "all", "--strategy", routes,
                            fault=f"{fault},at={byte % size},bytes=1,after={after}", code=1)
    assert result.statuses("name") == dict.fromkeys(result.statuses("name"), "mismatch")


@pytest.mark.parametrize("routes, fault", [(HOST, "drop-write"), (SHARING, "stale")])
@pytest.mark.parametrize("texture_format, threshold", [("rgba8", 255), ("rgba32f", 1e30)])
def test_no_threshold_hides_dropped_uploads(bench, routes, fault, texture_format, threshold):
    result = bench.emulated("--size", 32, "--workload", "changed-region", "--threshold", threshold,
                            "--format", texture_format, "--mode", "all", "--strategy",
                            ",".join(routes), "--benchmark_min_time=12x", fault=f"{fault},after=2",
                            code=1)
    assert result.statuses("name") == dict.fromkeys(result.statuses("name"), "mismatch")


@pytest.mark.sanitize
@pytest.mark.parametrize("fault", ["crash-release", "crash-exit"])
def test_results_outlive_a_crash_in_a_release(bench, fault):
    result = bench.emulated(*TWO_ROUTES, fault=fault, warns=True)
    result.assert_measured()
    assert any("SIGSEGV" in text and "releasing" in text for text in result.context["warnings"])
    assert "SIGSEGV" in result.stdout + result.stderr


def test_the_difference_outlives_a_crash_in_a_release(bench):
    frames = save_pair(bench, noise(4, 4, 1), noise(4, 4, 2))
    bench.emulated(*frames, "--strategy", "shared-image", "--save-diff", "d.png",
                   fault="crash-release", warns=True)
    assert (bench.folder / "d.png").read_bytes().startswith(b"\x89PNG")


def test_a_refused_size_says_nothing_about_sharing(bench):
    result = bench.emulated(*TWO_ROUTES, layer="max-image=16")
    assert result.statuses()["shared-image"] == "unsupported"
    assert all(device["sharing_works"] is None for device in result.data["devices"])


@pytest.mark.sanitize
@pytest.mark.parametrize("layer, strategy, numbers", [
    ("max-alloc=100000", "readback", r"26\d{4} bytes .*100000"),
    ("max-image=100", "shared-image", r"256x256 .*100x100"),
    ("free-memory=100000", "readback", r"\(-4\).* 1048576 bytes.* has \d+"),
])
def test_too_large_is_unsupported_with_both_numbers(bench, layer, strategy, numbers):
    result = bench.emulated("--size", "256,32", "--strategy", strategy, layer=layer)
    assert result.statuses("width") == {256: "unsupported", 32: "ok"}
    assert re.search(numbers, result.case(width=256)["reason"])


@pytest.mark.windows
def test_a_case_beyond_the_machine_takes_no_memory(bench):
    result = bench.on_cpu("--size", "16384,32768x1", "--format", "rgba32f", "--mode", "throughput",
                          "--depth", 16, "--strategy", "readback", code=3)
    for case in result.cases:
        assert case["status"] == "unsupported" and len(re.findall(r"\d{4,}", case["reason"])) >= 2
    assert result.context["peak_memory_mb"] < 600


def test_without_opencl_the_baseline_runs(bench, no_opencl):
    result = bench.run("--size", 32, env=no_opencl)
    assert [case["strategy"] for case in result.ok] == ["gl-compute"]
    assert "pocl-opencl-icd" in result.case(strategy="readback")["reason"]
    assert {"pbo_readback", "direct_readback"} <= {limit["kind"] for limit in result.data["limits"]}


def test_without_gl_it_says_what_to_install(bench, no_gl):
    assert "libegl-mesa0" in bench.call("--size", 32, env=no_gl, code=3).stderr


@pytest.mark.windows
@pytest.mark.parametrize("own_images", [False, True])
def test_the_command_repeats_a_failed_case_alone(bench, own_images):
    frames = save_pair(bench, noise(20, 9, 1), noise(20, 9, 2)) if own_images else ("--size", 20)
    failed = bench.emulated(*frames, "--strategy", "readback,shared-copy", "--seed", 9, "--mode",
                            "throughput", "--depth", 2, "--workload", "changed-region",
                            "--threshold", 200.5, fault="zeros", code=1).case(status="mismatch")
    program, *arguments = shlex.split(failed["command"])
    assert program == "glclbench"
    bench.call(*arguments, "--out", "again.json", env=layered(fault="zeros"), code=1)
    assert Result(bench.folder / "again.json").cases == [failed]


def test_the_command_never_compares_a_file_with_itself(bench):
    _, new, _, old = save_pair(bench, noise(20, 9, 1), noise(20, 9, 2))
    (bench.folder / "before").mkdir()
    old.rename(bench.folder / "before" / new.name)
    result = bench.emulated("--input", new.name, "--reference", f"before/{new.name}",
                            "--strategy", "shared-image", fault="zeros", code=1)
    assert "--input input/new.png --reference reference/new.png" in result.cases[0]["command"]
    assert "--input new.png --reference before/new.png" in result.stderr
