"""The user's own image files, good and bad."""

import re
import struct

import numpy as np
import pytest
from PIL import Image

from pictures import assert_right_answers, chunk, noise, png, png_file, save_pair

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


def test_a_diff_that_its_alpha_hides_is_saved_with_a_warning(bench):
    frame, reference = noise(4, 4, 1), noise(4, 4, 2)
    frame[..., 3] = reference[..., 3] = 255
    frame[0, 0, 3] = 0
    result = bench.on_best(*save_pair(bench, frame, reference), "--strategy", "readback",
                           "--save-diff", "diff.png")
    assert re.search(r"diff.png will look blank.* 15 of its 16 .*alpha", result.stderr)
    assert (bench.folder / "diff.png").exists()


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
