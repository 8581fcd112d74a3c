"""Pinned answers, and the sizes and formats that trip other tools."""

import subprocess

import numpy as np
import pytest
from PIL import Image

from harness import STRATEGIES
from packages import require
from pictures import assert_right_answers, flat, noise, save_pair


def assert_every_answer(result, expected):
    assert {case["name"]: case["answer"] for case in result.ok} == {
        case["name"]: expected for case in result.ok}


@pytest.mark.windows
def test_the_sum_at_4k_needs_more_than_32_bits(bench):
    result = bench.on_best(*save_pair(bench, flat(3840, 2160, 0), flat(3840, 2160, 255)),
                           "--strategy", "shared-image,pbo-write,mapped-host,gl-compute")
    assert_every_answer(result, {"sum": 8_460_288_000, "max": 255, "changed": 3840 * 2160})
    assert '"sum":8460288000,' in result.path.read_text(encoding="utf-8")


@pytest.mark.windows
def test_the_last_pixel_of_1080p_counts(bench):
    frame = flat(1920, 1080, 7)
    frame[-1, -1, 2] = 8
    result = bench.on_best(*save_pair(bench, frame, flat(1920, 1080, 7)))
    assert_every_answer(result, {"sum": 1, "max": 1, "changed": 1})


@pytest.mark.sanitize
@pytest.mark.parametrize("strategy", ["shared-image", "pbo-write", "mapped-host", "gl-compute"])
def test_the_saved_difference_has_the_right_corner_and_channels(bench, strategy):
    expected = flat(5, 3, 0)
    expected[0, 4] = (10, 20, 30, 40)
    reference = flat(5, 3, 100)
    bench.on_best(*save_pair(bench, reference + expected, reference), "--strategy", strategy,
                  "--save-diff", "diff.png")
    with Image.open(bench.folder / "diff.png") as saved:
        assert np.array_equal(saved, expected)


@pytest.mark.parametrize("texture_format, width, height, workloads", [
    ("rgb8", 512, 512, "abs-diff"),
    ("rgb8", 1366, 768, "abs-diff"),
    ("rgba8", 1920, 1080, "tile-sad"),
    pytest.param("r8", 3, 5, "all", marks=pytest.mark.sanitize),
    ("rg8", 3, 5, "all"),
    ("r16", 1, 1, "all"),
    ("all", 1, 1, "abs-diff"),
])
def test_awkward_sizes_are_exact(bench, texture_format, width, height, workloads):
    frame, reference = noise(width, height, 1), noise(width, height, 2)
    result = bench.on_best(*save_pair(bench, frame, reference), "--format", texture_format,
                           "--workload", workloads)
    assert set(result.statuses()) == set(STRATEGIES)
    assert_right_answers(result, frame, reference)


@pytest.mark.parametrize("layer", [None, "srgb", "bgra"])
def test_srgb_is_compared_as_stored(bench, layer):
    options = (*save_pair(bench, flat(4, 4, 128), flat(4, 4, 0)), "--format", "srgb8-alpha8")
    result = bench.emulated(*options, layer=layer) if layer else bench.on_best(*options)
    result.assert_measured()
    assert_every_answer(result, {"sum": 128 * 64, "max": 128, "changed": 16})


@pytest.mark.windows
def test_no_change_has_no_box(bench):
    result = bench.on_best(*save_pair(bench, noise(37, 21), noise(37, 21)),
                           "--workload", "changed-region")
    assert_every_answer(result, {"changed": 0, "box": None})


@pytest.mark.parametrize("x, y", [(0, 0), (36, 0), (0, 20), (36, 20)])
def test_a_corner_is_its_own_box(bench, x, y):
    frame = noise(37, 21)
    frame[y, x, 1] ^= 1
    result = bench.on_best(*save_pair(bench, frame, noise(37, 21)), "--workload", "changed-region")
    assert_every_answer(result, {"changed": 1,
                                 "box": {"left": x, "top": y, "right": x, "bottom": y}})


def test_a_difference_equal_to_the_threshold_passes(bench):
    frame = flat(9, 9, 0)
    frame[1, 1, 0], frame[6, 4, 3] = 10, 11
    result = bench.on_best(*save_pair(bench, frame, flat(9, 9, 0)), "--workload", "changed-region",
                           "--threshold", 10)
    assert_every_answer(result, {"changed": 1,
                                 "box": {"left": 4, "top": 6, "right": 4, "bottom": 6}})


def test_a_german_locale_changes_nothing(bench):
    require("locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", bench.folder / "de_DE"],
                   check=True)
    german = {"LOCPATH": bench.folder, "LC_ALL": "de_DE"}
    point = subprocess.run(["locale", "decimal_point"], env=bench.environment(german),
                           capture_output=True, text=True)
    assert point.stdout.strip() == ","

    frame, reference = noise(23, 19, 1), noise(23, 19, 2)
    options = (*save_pair(bench, frame, reference), "--format", "rgba8,rgba32f",
               "--workload", "changed-region", "--threshold", "0.75")
    plain, local = bench.on_best(*options), bench.on_best(*options, env=german)
    assert_right_answers(local, frame, reference)
    assert local.statuses("name") == plain.statuses("name")
    assert local.context["options"] == plain.context["options"]
    assert {case["threshold"] for case in local.cases} == {0.75}
