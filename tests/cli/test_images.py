"""The user's own image files, good and bad."""

import os
import re
import struct
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from pictures import assert_right_answers, chunk, exr, noise, png, png_file, save_pair

pytestmark = pytest.mark.sanitize

PAIR = ("--input", "new.png", "--reference", "old.png")


@pytest.mark.parametrize("kind, mode", [
    ("PNG", "L"), ("PNG", "LA"), ("PNG", "P"), ("PNG", "RGB"), ("JPEG", "RGB"), ("JPEG", "L"),
    ("BMP", "P"), ("TGA", "RGB"), ("PPM", "RGB")])
def test_files_are_told_by_content(bench, kind, mode):
    reference = noise(21, 13, 2)
    save_pair(bench, reference, reference)
    Image.fromarray(noise(21, 13, 1)[..., :3]).convert(mode).save(bench.folder / "new.png", kind)
    with Image.open(bench.folder / "new.png") as saved:
        frame = np.asarray(saved.convert("RGBA"))
    assert_right_answers(bench.on_best(*PAIR, "--strategy", "gl-compute"), frame, reference)


def test_gamma_is_ignored(bench):
    save_pair(bench, noise(9, 9), noise(9, 9))
    gamma = chunk(b"gAMA", struct.pack(">I", 9999))
    (bench.folder / "new.png").write_bytes(png(noise(9, 9), gamma))
    assert bench.on_best(*PAIR, "--strategy", "gl-compute").case()["answer"]["changed"] == 0


@pytest.mark.windows
def test_16_bit_files_run_as_rgba16(bench):
    frame, reference = noise(9, 7, 1, np.uint16), noise(9, 7, 2, np.uint16)
    result = bench.on_best(*save_pair(bench, frame, reference), "--strategy", "gl-compute")
    assert result.case()["format"] == "rgba16"
    assert_right_answers(result, frame, reference)


@pytest.mark.windows
def test_float_files_run_as_floats_beyond_one(bench):
    head = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"
    (bench.folder / "new.png").write_bytes(head + bytes([128, 64, 32, 132] * 2))  # 8, 4, 2
    (bench.folder / "old.png").write_bytes(head + bytes([128, 64, 32, 132, 128, 64, 32, 130]))
    case = bench.on_best(*PAIR, "--strategy", "readback").case()
    assert case["format"] == "rgba32f"
    assert case["answer"] == {"sum": 6 + 3 + 1.5, "max": 6, "changed": 1}


def save_floats(bench, value, reference_value=0, height=4):
    """Two files that differ in one value of the last row."""
    pixels = (noise(4, height) / 256).astype(np.float32)
    for name, pixels[-1, 1, 0] in (("new.png", value), ("old.png", reference_value)):
        (bench.folder / name).write_bytes(exr(pixels))
    return *PAIR, "--strategy", "readback"


def test_a_tall_exr_file_is_read_to_its_last_row(bench):
    files = save_floats(bench, 3, height=1300)
    box = bench.on_best(*files, "--workload", "changed-region").case()["answer"]["box"]
    assert box == {"left": 1, "right": 1, "top": 1299, "bottom": 1299}


@pytest.mark.parametrize("value, name", [(np.nan, "rgba32f"), (1e5, "rgba16f")])
def test_values_that_are_not_finite_are_mentioned(bench, value, name):
    result = bench.on_best(*save_floats(bench, value), "--format", name)
    assert result.case()["answer"] == {"sum": 0, "max": 0, "changed": 1}
    assert "new.png: 1 value is not finite" in result.stdout
    assert "old.png: " not in result.stdout


@pytest.mark.parametrize("values, cause", [
    ((1e-40, 0), "denormals"), ((0, 1e-40), "denormals"), ((3e38, 0), "not finite")])
def test_no_route_is_blamed_for_what_the_resolve_changes(bench, values, cause):
    result = bench.on_cpu(*save_floats(bench, *values), "--texture", "2d,msaa")
    plain, resolved = result.cases
    assert plain["status"] == "ok"
    assert resolved["status"] == "ok" or (
        resolved["status"] == "unsupported" and cause in resolved["reason"])


def test_no_route_is_blamed_for_a_flushed_depth(bench):
    plain, depth = bench.on_cpu(*save_floats(bench, 1e-40), "--format", "r32f,depth32f").cases
    assert plain["status"] == "ok"
    assert depth["status"] == "ok" or (
        depth["status"] == "unsupported" and "denormals" in depth["reason"])


def test_a_diff_that_its_alpha_hides_is_saved_with_a_warning(bench):
    frame, reference = noise(4, 4, 1), noise(4, 4, 2)
    frame[..., 3] = reference[..., 3] = 255
    frame[0, 0, 3] = 0
    result = bench.on_best(*save_pair(bench, frame, reference), "--strategy", "readback",
                           "--save-diff", "diff.png")
    assert re.search(r"diff.png will look blank.* 15 of its 16 .*alpha", result.stderr)
    assert (bench.folder / "diff.png").exists()


def enlarged(kind, at, layout, **options):
    """A small file whose header says 16384x16384."""
    stream = BytesIO()
    Image.fromarray(noise(8, 8)[..., :3]).save(stream, kind, **options)
    content = bytearray(stream.getvalue())
    at = content.index(b"\xff\xc0") + at if kind == "JPEG" else at
    struct.pack_into(layout, content, at, 16384, 16384)
    return content


EMPTY_PROMISES = {
    "PNG": png_file(16384, 16384, 16, b""),
    "JPEG": enlarged("JPEG", 5, ">2H"),
    "BMP": enlarged("BMP", 18, "<2i"),
    "TGA": enlarged("TGA", 12, "<2H"),
    "TGA runs": enlarged("TGA", 12, "<2H", rle=True),
    "PPM": b"P6 16384 16384 65535\nabc",
    "HDR": b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16384 +X 16384\n\2\2\x40\0",
    "EXR": exr(np.zeros((3, 3, 4), np.float32)).replace(struct.pack("<4i", 0, 0, 2, 2),
                                                        struct.pack("<4i", 0, 0, 16383, 16383)),
    "EXR attribute": b"v/1\1\2\0\0\0owner\0string\0\xff\xff\xff\x7fabc",
}


def refused_within(bench, name):
    """The message, and the most KiB held. Linux counts the parent's before the exec too."""
    with bench.start("--input", name, "--reference", name) as process:
        message = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == 2
    return message, usage.ru_maxrss


@pytest.mark.parametrize("kind", EMPTY_PROMISES)
def test_a_header_alone_takes_no_memory(bench, kind):
    (bench.folder / "new.png").write_bytes(EMPTY_PROMISES[kind])
    message, peak = refused_within(bench, "new.png")
    assert re.search("new.png: .*(cut off|corrupt)", message), message
    assert peak < refused_within(bench, "none.png")[1] + 300_000  # the pixels would take 1 GiB


BAD_FILES = {
    "unequal": (png(noise(9, 8)), r"9[x×]8"),
    "cut off": (png(noise(8, 8))[:150], "cut off"),
    "text": (b"no image at all\n", "PNG"),
    "empty": (b"", "empty|PNG"),
    "too wide": (png_file(32769, 1, 8, b""), "32,?768"),
    "too many pixels": (png_file(20000, 20000, 8, b""), r"2\^28|268,?435,?456"),
    "missing": (None, "No such file"),
}


@pytest.mark.windows
@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(bench, name):
    content, cause = BAD_FILES[name]
    (bench.folder / "old.png").write_bytes(png(noise(8, 8)))
    if content is not None:
        (bench.folder / "new.png").write_bytes(content)
    message = bench.call(*PAIR, code=2).stderr
    assert "new.png" in message and re.search(cause, message), message
    assert not (bench.folder / "results").exists()
