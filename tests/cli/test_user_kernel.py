"""--kernel: the user's own OpenCL function as the workload."""

import re

import numpy as np
import pytest

from harness import ROOT, RUSTICL, STRATEGIES
from pictures import flat, noise, png, stored_values

BLUR = ROOT / "examples" / "blur.cl"
BOTH_SOURCES = ("--strategy", "shared-image,readback")


def kernel_file(bench, body, before="", name="mine.cl"):
    (bench.folder / name).write_text(f"{before}float4 process(FRAME frame, int2 at) {{\n{body}\n}}")
    return "--kernel", bench.folder / name


def invert(bench, **keywords):
    return kernel_file(bench, "return 1 - pixel(frame, at);", **keywords)


def input_file(bench, frame):
    (bench.folder / "frame.png").write_bytes(png(frame))
    return "--input", "frame.png"


def sums(result):
    return {case["answer"]["sum"] for case in result.ok}


@pytest.mark.windows
@pytest.mark.sanitize
def test_one_minus_the_pixel_on_every_route_mode_and_direction(bench):
    frame = noise(37, 21)
    result = bench.emulated(*invert(bench), *input_file(bench, frame), "--mode", "all",
                            "--direction", "all")
    assert len(result.cases) == 4 * len(STRATEGIES)
    result.assert_measured()
    assert {case["workload"] for case in result.cases} == {"user"}
    assert sums(result) == {(255 - frame).sum()}
    for case in result.cases:
        if case["strategy"] == "gl-compute":
            assert case["status"] == "unsupported" and "OpenCL" in case["reason"]


@pytest.mark.parametrize("texture_format", [
    "rgb8", "rg8", "bgra8", "r16", "rgb10-a2", "rgba16f", "r32f"])
def test_the_result_is_stored_in_the_frames_format(bench, texture_format):
    frame = noise(37, 21, dtype=np.uint16)
    result = bench.on_best(*invert(bench), *input_file(bench, frame), *BOTH_SOURCES, "--format",
                           texture_format)
    expected = stored_values(flat(1, 1, 255), texture_format) - stored_values(frame, texture_format)
    if texture_format == "rgba16f":
        expected = expected.astype(np.float16)
    (got,) = sums(result)
    assert got == pytest.approx(expected.sum(dtype=np.float64), rel=1e-11)


def test_the_blur_clamps_at_the_edges_and_rounds_to_nearest(bench):
    frame = noise(37, 21)
    padded = np.pad(frame.astype(np.int64), ((1, 1), (1, 1), (0, 0)), mode="edge")
    # A ninth is never near a half, so float rounding cannot change the result.
    blurred = np.rint(sum(padded[y:y + 21, x:x + 37] for y in range(3) for x in range(3)) / 9)
    result = bench.on_best("--kernel", BLUR, *input_file(bench, frame), *BOTH_SOURCES)
    assert sums(result) == {blurred.sum()}


def test_generated_frames_of_any_kind(bench):
    result = bench.on_best("--kernel", BLUR, "--size", "37x21", *BOTH_SOURCES, "--texture",
                           "2d,array,cube")
    assert len(sums(result)) == 1


def test_the_shape_for_gpus_gives_the_same_sum(bench):
    frame = noise(37, 21)
    result = bench.emulated(*invert(bench), *input_file(bench, frame), *BOTH_SOURCES, cl="rusticl",
                            env=RUSTICL)
    assert len(result.ok) == 2 and sums(result) == {(255 - frame).sum()}


@pytest.mark.parametrize("texture_format", ["rgba8", "bgra8"])
def test_the_kernel_sees_red_first_the_top_row_first_and_the_size(bench, texture_format):
    frame = noise(37, 21)
    body = ("bool inside = at.x < frame_size(frame).x - 30 && at.y < frame_size(frame).y - 19;"
            "return (float4)(0, inside ? pixel(frame, at).x : 0, 0, 0);")
    result = bench.emulated(*kernel_file(bench, body), *input_file(bench, frame), *BOTH_SOURCES,
                            "--format", texture_format, layer="bgra")
    assert len(result.ok) == 2 and sums(result) == {frame[:2, :7, 0].sum()}


@pytest.mark.windows
def test_a_file_as_people_save_it(bench):
    """With a byte order mark, CRLF, Latin-1, names of ours and a last comment without a newline."""
    frame = noise(37, 21)
    (bench.folder / "my kernel.cl").write_bytes(
        b"\xef\xbb\xbf// gr\xfc\xdf\r\n#define RUN 1\r\ntypedef float4 Tally;\r\n"
        b"float4 process(FRAME f, int2 at) {\r\n  int WIDTH = RUN, IMAGE = 0, CHANNELS = 0;\r\n"
        b"  Tally output = WIDTH + IMAGE + CHANNELS - pixel(f, at);\r\n  return output;\r\n"
        b"} // end")
    result = bench.on_best("--kernel", "my kernel.cl", *input_file(bench, frame), *BOTH_SOURCES)
    assert sums(result) == {(255 - frame).sum()}


def test_the_file_is_recorded_by_base_name_and_hash(bench):
    options = ("--size", "37x21", "--strategy", "readback")
    first = bench.on_cpu(*invert(bench), *options)
    text = first.path.read_text(encoding="utf-8")
    assert "mine.cl" in text and str(bench.folder) not in text
    renamed = bench.on_cpu(*invert(bench, name="other.cl"), *options)
    blur = bench.on_cpu("--kernel", BLUR, *options)
    assert first.case()["kernel"] == renamed.case()["kernel"] != blur.case()["kernel"]


def test_a_split_is_unsupported(bench):
    result = bench.run("--gl", "llvmpipe", "--split", "0:1,1:1", *invert(bench), "--size", 64,
                       "--strategy", "readback", env=RUSTICL)
    case = result.case(split="0:1,1:1")
    assert case["status"] == "unsupported" and "split" in case["reason"]


@pytest.mark.windows
@pytest.mark.sanitize
def test_a_mistake_is_shown_at_the_users_own_line(bench):
    broken = kernel_file(bench, "return pixle(frame, at) +;", before="// one\n// two\n")
    done = bench.call("--cl", "pocl", "--size", 8, *broken, "--out", "none.json", code=2)
    assert re.search(r"mine\.cl:4:\d+", done.stderr)
    assert not (bench.folder / "none.json").exists()


def test_the_output_can_be_saved(bench):
    frame = noise(37, 21)
    bench.on_cpu(*invert(bench), *input_file(bench, frame), "--strategy", "readback",
                 "--save-output", "out.raw")
    assert (bench.folder / "out.raw").read_bytes() == (255 - frame).tobytes()


def test_a_missing_or_huge_file_is_refused(bench):
    assert "gone.cl" in bench.call("--kernel", "gone.cl", code=2).stderr
    huge = invert(bench, before=" " * 2**20)
    assert re.search("mine.cl.*1 MB", bench.call(*huge, code=2).stderr)


@pytest.mark.parametrize("fault", ["stale,after=20", "flipped", "last-pixel,after=20"])
def test_a_wrong_transfer_is_a_mismatch(bench, fault):
    result = bench.emulated(*invert(bench), "--size", "37x21", *BOTH_SOURCES, "--mode", "all",
                            "--benchmark_min_time=70x", fault=f"{fault},format=rgba8", code=1)
    for case in result.cases:
        assert case["status"] == ("ok" if case["strategy"] == "readback" else "mismatch")
        assert "varies" not in (case["reason"] or "")


# Its output is the same in every frame, and is the marker that outputs are first filled with.
CONSTANT = "return 0xa5 / 255.0f;"
ZOOM = "return pixel(frame, at / 2);"


@pytest.mark.parametrize("body, lost", [
    (CONSTANT, "after=0"), (CONSTANT, "after=4"), (CONSTANT, "after=4,at=4095,bytes=1"),
    (ZOOM, "at=2048,bytes=2048")])
@pytest.mark.parametrize("routes, fault", [
    ("pbo-write,mapped-host", "drop-write"), ("shared-image", "stale"),
    ("pbo-write,mapped-host", "drop-read"), ("shared-image", "drop-release")])
def test_a_lost_transfer_is_found_whatever_the_kernel_does(bench, routes, fault, body, lost):
    result = bench.emulated(*kernel_file(bench, body), "--size", "128x8", "--direction",
                            "round-trip", "--mode", "all", "--strategy", routes,
                            fault=f"{fault},min-bytes=4096,{lost}", code=1)
    assert result.statuses("name") == dict.fromkeys(result.statuses("name"), "mismatch")


def test_one_timed_frame_that_the_kernel_never_reads_is_checked(bench):
    result = bench.emulated(*kernel_file(bench, CONSTANT), "--size", "128x8", "--strategy",
                            "pbo-write", "--benchmark_min_time=2000x",
                            fault="drop-write,after=1500,count=1", code=1)
    assert result.case()["reason"].startswith("frame 1500:")


def test_halves_are_rounded_to_the_nearest_even(bench):
    """Ties, subnormals, the largest half and beyond; the sum leaves out what is infinite."""
    values = np.array([1 + 2**-11, 1 + 3 * 2**-11, -1 - 2**-11 - 2**-20, 2**-25, 3 * 2**-25,
                       2**-14 - 2**-26, 65519, 65520, -3e38, 1e-30, 0.1], np.float32)
    table = f"constant float values[] = {{{', '.join(float(v).hex() + 'f' for v in values)}}};\n"
    result = bench.on_best(*kernel_file(bench, "return values[at.x];", before=table), "--size",
                           f"{len(values)}x1", "--format", "rgba16f", "--direction", "round-trip",
                           *BOTH_SOURCES)
    with np.errstate(over="ignore"):
        halves = values.astype(np.float16)
    assert sums(result) == {4 * halves[np.isfinite(halves)].sum(dtype=np.float64)}


def test_a_nan_is_stored_alike_in_an_image_and_a_buffer(bench):
    result = bench.emulated(*kernel_file(bench, "return as_float(~0u - at.x);"), "--size", 8,
                            "--format", "rgba16f", "--direction", "round-trip", "--strategy",
                            "shared-image", cl="rusticl", env=RUSTICL)
    assert sums(result) == {0}


def test_a_kernel_that_varies_is_not_blamed_on_the_route(bench):
    """It counts its runs in the slack behind the frame."""
    counting = kernel_file(bench, "volatile global uchar* runs = (global uchar*)frame + 8 * 8 * 4;"
                                  "return at.x + at.y == 0 ? ++*runs / 255.0f : 0;")
    result = bench.emulated(*counting, "--size", 8, "--strategy", "readback,shared-buffer", code=1)
    for case in result.cases:
        assert case["status"] == "error" and "kernel's output varies" in case["reason"]


@pytest.mark.parametrize("deed, status", [
    ("*(volatile global int*)(ulong)(8 + 4 * at.x) = 1;", "crashed"),
    ("for (volatile int on = 1; on;) {}", "timeout")])
def test_a_kernel_that_crashes_or_hangs_costs_only_its_cases(bench, deed, status):
    source = kernel_file(bench, f"if (frame_size(frame).x == 8) {deed}\nreturn pixel(frame, at);")
    options = (*source, "--strategy", "readback")
    # Fills the driver's cache: a first build may take longer than the short timeout.
    bench.on_cpu(*options, "--size", 16)
    result = bench.on_cpu(*options, "--size", "16,8", "--timeout", 5, code=1)
    assert result.statuses("width") == {8: status, 16: "ok"}
