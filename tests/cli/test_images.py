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
    ("PNG", "L"), ("PNG", "LA"), ("PNG", "P"), ("PNG", "RGB"), ("JPEG", "RGB"), ("JPEG", "L")])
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


def test_16_bit_files_run_as_rgba16(bench):
    frame, reference = noise(9, 7, 1, np.uint16), noise(9, 7, 2, np.uint16)
    result = bench.on_best(*save_pair(bench, frame, reference), "--strategy", "gl-compute")
    assert result.case()["format"] == "rgba16"
    assert_right_answers(result, frame, reference)


BAD_FILES = {
    "unequal": (png(noise(9, 8)), r"9[x×]8"),
    "cut off": (png(noise(8, 8))[:150], "cut off"),
    "text": (b"no image at all\n", "PNG"),
    "empty": (b"", "empty|PNG"),
    "too wide": (png_file(32769, 1, 8, b""), "32,?768"),
    "too many pixels": (png_file(20000, 20000, 8, b""), r"2\^28|268,?435,?456"),
    "missing": (None, "No such file"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(bench, name):
    content, cause = BAD_FILES[name]
    (bench.folder / "old.png").write_bytes(png(noise(8, 8)))
    if content is not None:
        (bench.folder / "new.png").write_bytes(content)
    message = bench.call(*PAIR, code=2).stderr
    assert "new.png" in message and re.search(cause, message), message
    assert not (bench.folder / "results").exists()
