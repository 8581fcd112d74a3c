"""--kernel with a file of __kernels: what runs, and what is checked."""

import numpy as np
import pytest
from PIL import Image

from harness import HOST, IMPORTING, ROOT, RUSTICL, STRATEGIES
from pictures import noise, png, stored_values

HISTOGRAM = ROOT / "examples" / "histogram.cl"
BLUR = ROOT / "examples" / "separable-blur.cl"
BOTH_SOURCES = ("--strategy", "shared-image,readback")
CONVERSIONS = {"copy", "copy_back", "image_to_buffer", "buffer_to_image", "convert_output"}

SAMPLER = "constant sampler_t s = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;\n"
AT = "int2 at = (int2)(get_global_id(0), get_global_id(1));"
# Its left half is not written.
IMAGES = SAMPLER + f"""
kernel void keep_right(read_only image2d_t in, write_only image2d_t out) {{
  {AT}
  if (at.x >= get_image_width(in) / 2) write_imagef(out, at, read_imagef(in, s, at));
}}"""
POINTERS = """
kernel void keep_right(global const uchar* in, global uchar* output, int width, int bytes) {
  int first = (get_global_id(1) * width + get_global_id(0)) * bytes;
  for (int i = first; i < first + bytes && get_global_id(0) >= width / 2; ++i) output[i] = in[i];
}"""
KINDS = {"images": (IMAGES,), "pointers": (POINTERS, "--arg", "bytes=4")}
FRAME = noise(37, 21)


def program(bench, source, *options):
    (bench.folder / "mine.cl").write_text(source)
    return "--kernel", "mine.cl", *options


def picture(bench, frame=FRAME, name="frame.png", option="--input"):
    (bench.folder / name).write_bytes(png(frame))
    return option, name


def sums(result):
    return {case["answer"]["sum"] for case in result.ok}


def on_every_route(bench, *options):
    """A pretend GPU has the external routes too. tests/vendors has dma-bufs."""
    result = bench.on_pretend("geforce", *options)
    refused = {case["strategy"] for case in result.cases if case["status"] != "ok"}
    assert refused == {"gl-compute", "dma-buf"}
    assert {case["strategy"] for case in result.cases} == set(STRATEGIES)
    return result


def luma_counts(frame):
    luma = (frame[..., :3].astype(np.int64) @ [77, 150, 29] + 128) >> 8
    return np.bincount(luma.ravel(), minlength=256).astype("<u4")


def blurred(frame):
    for axis in (1, 0):
        places = np.arange(frame.shape[axis])
        frame = (128 + sum(weight * frame.astype(np.int64).take(places + i - 4, axis, mode="clip")
                           for i, weight in enumerate([1, 8, 28, 56, 70, 56, 28, 8, 1]))) >> 8
    return frame


@pytest.mark.sanitize
def test_the_histogram_is_numpys_on_every_route(bench):
    frame = noise(75, 41)
    result = on_every_route(bench, "--kernel", HISTOGRAM, *picture(bench, frame), "--save-output",
                            "bins.bin")
    counts = luma_counts(frame)
    assert sums(result) == {counts.view(np.uint8).sum()}
    saved = np.fromfile(bench.folder / "bins.bin", "<u4")
    assert (saved[:256] == counts).all() and not saved[256:].any()


def test_the_histogram_with_the_options_that_it_names(bench):
    (options,) = [line.split()[1:] for line in HISTOGRAM.read_text().splitlines()
                  if line.startswith("//   --")]
    result = bench.on_best("--kernel", HISTOGRAM, *options, *picture(bench), *BOTH_SOURCES,
                           "--save-output", "bins")
    assert len(result.ok) == 2
    assert (bench.folder / "bins").read_bytes() == luma_counts(FRAME).tobytes()


@pytest.mark.windows
def test_the_blur_is_numpys_there_and_back(bench):
    result = bench.on_best("--kernel", BLUR, *picture(bench), "--direction", "all", "--save-output",
                           "blurred.PNG")
    assert sums(result) == {blurred(FRAME).sum()}
    assert (np.asarray(Image.open(bench.folder / "blurred.PNG")) == blurred(FRAME)).all()


@pytest.mark.sanitize
@pytest.mark.parametrize("kind", KINDS)
def test_every_route_clock_and_direction_converts_only_where_it_must(bench, kind):
    result = on_every_route(bench, *program(bench, *KINDS[kind]), *picture(bench), "--direction",
                            "all", "--mode", "latency,throughput,paced", "--fps", 20, "--batch", 2)
    assert sums(result) == {FRAME[:, 18:].sum()}
    for case in result.ok:
        name, back = case["strategy"], case["direction"] == "round-trip"
        expected = {"copy", "copy_back"} if name == "shared-copy" else set()
        has_images = name in ("shared-image", "external-memory")
        if name not in HOST and has_images != (kind == "images"):
            expected |= {"image_to_buffer" if has_images else "buffer_to_image", "convert_output"}
        if not back:
            expected -= {"copy_back", "convert_output"}
        assert CONVERSIONS & set(case["stages_us"]) == expected, case["name"]
        assert case["check_us"] > 0


@pytest.mark.parametrize("texture_format", ["rgb8", "bgra8", "srgb8-alpha8", "r16", "rgba16f"])
def test_an_image_reads_the_same_however_it_arrives(bench, texture_format):
    frame = noise(37, 21, dtype=np.uint16)
    result = bench.emulated(*program(bench, IMAGES), *picture(bench, frame), "--format",
                            texture_format, "--direction", "round-trip", "--strategy",
                            "shared-image,shared-copy,readback", layer="bgra,srgb")
    assert len(result.ok) == 3
    (got,) = sums(result)
    expected = stored_values(frame, texture_format)[:, 18:].sum(dtype=np.float64)
    assert got == pytest.approx(expected, rel=1e-11)


def test_under_gles_a_program_has_gls_answers(bench):
    result = bench.on_cpu(*program(bench, IMAGES), "--size", "37x21", "--format", "rgba8,rgba16f",
                          "--api", "both", "--direction", "round-trip", "--strategy", "pbo-write")
    assert len(result.ok) == 4
    result.assert_one_answer_per_job()


@pytest.mark.parametrize("kind", KINDS)
def test_a_kernel_gets_only_the_frames_layer_or_face(bench, kind):
    """In the shape for GPUs, where a kernel does each conversion."""
    result = bench.emulated(*program(bench, *KINDS[kind]), *picture(bench), "--texture",
                            "array,cube", "--strategy", "shared-image", "--direction", "round-trip",
                            "--save-output", "out.png", cl="rusticl", env=RUSTICL)
    assert len(result.ok) == 2 and sums(result) == {FRAME[:, 18:].sum()}
    assert (np.asarray(Image.open(bench.folder / "out.png"))[:, 18:] == FRAME[:, 18:]).all()


def test_kernels_run_in_the_files_order_and_share_an_image_by_name(bench):
    source = SAMPLER + f"""
        // kernel void a_last(void) comes last.
        kernel void z_first(write_only image2d_t between, read_only image2d_t in) {{
          {AT} write_imagef(between, at, 1 - read_imagef(in, s, at));
        }}
        kernel void a_last(read_only image2d_t between, sampler_t own, write_only image2d_t out,
                           read_only image2d_t reference) {{
          {AT} write_imagef(out, at, fmin(read_imagef(between, own, at + (int2)(1, 0)),
                                          read_imagef(reference, s, at)));
        }}"""
    reference = FRAME[::-1]
    result = bench.emulated(*program(bench, source), *picture(bench), *BOTH_SOURCES,
                            *picture(bench, reference, "old.png", "--reference"),
                            layer="sorted-kernels")
    moved = (255 - FRAME).take(np.arange(1, 38), 1, mode="clip")
    assert len(result.ok) == 2 and sums(result) == {np.minimum(moved, reference).sum()}


def test_numbers_vectors_and_local_memory(bench):
    source = """
        typedef float real;
        kernel void k(global const uchar* in, global float* out, local int* spare, real gain,
                      char small, int3 size, ulong large) {
          spare[255] = small;
          vstore8((float8)(gain, spare[255], convert_float3(size), large >> 60, SEVEN, 0), 0, out);
        }"""
    bench.on_cpu(*program(bench, source), "--size", "37x21", "--strategy", "readback", "--arg",
                 "out=32B,spare=1kb, gain = -2.5", "--arg", "small=-128,size=width:height:3",
                 "--arg", f"large={2**64 - 1}", "--grid", "k=1", "--kernel-options", "-DSEVEN=7",
                 "--save-output", "out")
    assert list(np.fromfile(bench.folder / "out", "<f4")) == [-2.5, -128, 37, 21, 3, 15, 7, 0]


def test_a_kernel_may_work_in_place(bench):
    source = """kernel void invert(global uint* pixels, int width) {
                  pixels[get_global_id(1) * width + get_global_id(0)] ^= ~0u;
                }"""
    result = on_every_route(bench, *program(bench, source), *picture(bench))
    assert sums(result) == {(255 - FRAME).sum()}
    assert all("copy" not in result.case(strategy=name)["stages_us"]
               for name in (*HOST, *IMPORTING))


def test_a_kernel_that_varies_is_timed_and_its_output_checked(bench):
    """It counts its runs in the output, and leaves a NaN there."""
    source = """kernel void count(global const uchar* in, global uint* output) {
                  output[0] += 1;
                  output[1] = 0x7c017e55;
                }"""
    result = bench.emulated(*program(bench, source, "--grid", "count=1"), "--size", 8, "--format",
                            "rgba16f", *BOTH_SOURCES, "--direction", "round-trip", "--mode", "all")
    assert len(result.ok) == 4


def test_without_an_output_there_is_no_round_trip(bench):
    result = bench.on_cpu("--kernel", HISTOGRAM, "--size", 16, "--strategy", "readback",
                          "--direction", "all")
    assert result.statuses("direction") == {"to-cl": "ok", "round-trip": "unsupported"}
    assert "=output" in result.case(direction="round-trip")["reason"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("route, fault", [
    ("shared-image", "stale"), ("pbo-write", "drop-write"), ("shared-image", "drop-release"),
    ("pbo-write", "drop-read")])
def test_one_lost_transfer_among_the_timed_frames_is_found(bench, kind, route, fault):
    result = bench.emulated(*program(bench, *KINDS[kind]), "--size", "128x8", "--strategy", route,
                            "--direction", "round-trip", "--benchmark_min_time=600x",
                            fault=f"{fault},min-bytes=4096,after=500,count=1", code=1)
    assert result.case()["status"] == "mismatch"
    assert result.case()["reason"].startswith("frame 500:")


@pytest.mark.parametrize("mode", ["throughput", "paced"])
def test_a_pixel_that_no_kernel_reads_is_checked_on_the_other_clocks(bench, mode):
    result = bench.emulated(*program(bench, IMAGES), "--size", "37x21", "--strategy",
                            "shared-image", "--mode", mode, "--benchmark_min_time=30x",
                            fault="stale,at=0,bytes=400,after=5,count=1", code=1)
    assert result.case()["status"] == "mismatch"
