"""The kinds of texture, and the formats that are not plain RGBA."""

import re

import numpy as np
import pytest

from harness import FORMATS, IMAGE_ROUTES, STRATEGIES, TEXTURES
from pictures import assert_right_answers, flat, noise, save_pair

# One route for each way in which a frame leaves its texture.
EXITS = "readback,pbo-write,shared-image,shared-copy,shared-buffer,gl-compute"


def test_every_kind_gives_the_answer_of_2d_on_every_route(bench):
    frame, reference = noise(23, 19, 1), noise(23, 19, 2)
    result = bench.on_best(*save_pair(bench, frame, reference), "--texture", "all")
    assert {(case["strategy"], case["texture"]) for case in result.cases} == {
        (strategy, texture) for strategy in STRATEGIES for texture in TEXTURES}
    assert_right_answers(result, frame, reference)
    for case in result.cases:
        assert (case["texture"] in case["name"]) == (case["texture"] != "2d")


@pytest.mark.sanitize
def test_every_kind_drawn_in_flight_and_back(bench):
    result = bench.on_best("--size", "23x19", "--texture", "all", "--strategy", EXITS, "--render",
                           "draw", "--mode", "throughput", "--direction", "round-trip")
    result.assert_one_answer_per_job()


@pytest.mark.parametrize("texture, shared", [
    ("array", r"23x19x\d array"), ("3d", r"23x19x\d 3d"), ("cube", "23x23 face [1-5]"),
    ("rectangle", "23x19 rectangle"), ("mip", "23x19 level [1-9]"),
    ("renderbuffer", "23x19 renderbuffer")])
def test_the_object_is_shared_as_it_is(bench, texture, shared):
    log = bench.folder / "calls.txt"
    result = bench.emulated("--size", "23x19", "--texture", texture, "--strategy", "shared-image",
                            layer=f"log={log}")
    assert result.case()["status"] == "ok" and result.case()["detour"] is None
    assert re.search(f"^acquire rgba8 {shared}$", log.read_text(), re.MULTILINE)


@pytest.mark.parametrize("texture, part, named", [
    ("array", 0, "layer 0"), ("array", 3, "layer 3"), ("cube", 5, "face 5"), ("3d", 1, "slice 1"),
    pytest.param("mip", 0, "level 0", marks=pytest.mark.sanitize)])
def test_the_wrong_part_is_named(bench, texture, part, named):
    result = bench.emulated("--size", "23x19", "--texture", texture, "--strategy",
                            ",".join(IMAGE_ROUTES), fault=f"wrong-part,part={part}", code=1)
    for case in result.cases:
        assert case["status"] == "mismatch" and named in case["reason"], case["reason"]


def test_the_wrong_layer_is_named_whatever_the_workload_and_format(bench):
    result = bench.emulated("--size", "23x19", "--texture", "array", "--strategy", "shared-image",
                            "--format", "rgba8,r16", "--workload", "all", fault="wrong-part",
                            code=1)
    for case in result.cases:
        assert case["status"] == "mismatch" and "layer 0" in case["reason"], case


@pytest.mark.parametrize("options, layer, error", [
    (("--format", "depth32f"), "", "-60"), (("--format", "depth24-stencil8"), "", "-60"),
    (("--texture", "mip"), "no-mip", "-62")])
def test_a_refusal_names_a_route_that_works(bench, options, layer, error):
    result = bench.emulated("--size", "23x19", *options, "--strategy", EXITS, layer=layer)
    working = {case["strategy"] for case in result.ok}
    assert working == set(EXITS.split(",")) - set(IMAGE_ROUTES)
    for name in IMAGE_ROUTES:
        case = result.case(strategy=name)
        assert case["status"] == "unsupported" and error in case["reason"]
        named = {route for route in STRATEGIES if route in case["reason"]} - {name}
        assert named and named <= working, case["reason"]


def test_an_object_that_gl_lacks_is_said_once(bench):
    result = bench.emulated("--size", 8, "--format", "depth32f", "--texture", "3d,array",
                            "--strategy", "readback,shared-buffer,gl-compute")
    assert {(case["texture"], case["status"]) for case in result.cases} == {
        ("3d", "unsupported"), ("array", "ok")}
    assert " ".join(result.stdout.split()).count("GL has no 3D texture") == 1


def test_the_stages_count_a_resolve_once(bench):
    """The readback is on the host's clock, and must not wait for the resolve, which takes a
    software renderer some forty times as long."""
    result = bench.emulated("--size", 1024, "--texture", "msaa", "--strategy",
                            "readback,background-pbo")
    for case in result.cases:
        assert case["stages_us"]["gl_readback"] < case["stages_us"]["gl_resolve"] / 2, case["name"]


def test_memory_checks_count_every_layer(bench):
    result = bench.on_cpu("--size", 16384, "--mode", "throughput", "--depth", 16, "--texture",
                          "2d,cube", "--strategy", "readback", code=3)
    needs = {case["texture"]: int(re.search(r"about (\d+) MB", case["reason"])[1])
             for case in result.cases}
    assert needs["cube"] - needs["2d"] >= 5 * 16 * 16384 * 16384 * 4 / 1e6


def test_bgra8_gives_the_answer_of_rgba8(bench):
    for frames in (("--size", "23x19"), save_pair(bench, noise(23, 19, 1), noise(23, 19, 2))):
        result = bench.on_best(*frames, "--format", "rgba8,bgra8", "--strategy", EXITS)
        assert len({str(case["answer"]) for case in result.ok}) == 1


@pytest.mark.parametrize("channel, apart", [(0, 1023), (2, 1023), (3, 3)])
def test_rgb10_a2_has_ten_bits_and_two(bench, channel, apart):
    frame = flat(3, 2, 0)
    frame[1, 2, channel] = 255
    result = bench.emulated(*save_pair(bench, frame, flat(3, 2, 0)), "--format", "rgb10-a2",
                            "--strategy", EXITS)
    assert [case["answer"] for case in result.cases] == [
        {"sum": apart, "max": apart, "changed": 1}] * len(result.cases)
    assert "view" in result.case(strategy="shared-image")["detour"]
    assert result.case(strategy="readback")["detour"] is None


def test_a_changed_stencil_is_no_difference(bench):
    """Each frame is rendered with a stencil that the reference does not have."""
    same = noise(23, 19, dtype=np.uint16)
    result = bench.on_best(*save_pair(bench, same, same), "--format", "depth24-stencil8")
    assert {str(case["answer"]) for case in result.ok} == {str({"sum": 0, "max": 0, "changed": 0})}


def test_the_far_plane_keeps_all_24_bits(bench):
    result = bench.on_best(*save_pair(bench, flat(1, 1, 255), flat(1, 1, 0)), "--format",
                           "depth24-stencil8", "--strategy", EXITS)
    assert {case["answer"]["max"] for case in result.ok} == {2**24 - 1}


def test_every_format_in_an_array_and_back(bench):
    frame, reference = noise(23, 19, 1, np.uint16), noise(23, 19, 2, np.uint16)
    result = bench.on_best(*save_pair(bench, frame, reference), "--format", "all", "--texture",
                           "array", "--direction", "round-trip", "--strategy",
                           "pbo-write,shared-image,shared-buffer,gl-compute")
    assert {case["format"] for case in result.ok} == set(FORMATS)
    assert_right_answers(result, frame, reference)


def test_gl_spellings_name_the_same_formats(bench):
    result = bench.on_cpu("--size", 8, "--strategy", "gl-compute", "--format",
                          "GL_RGB8,GL_RGB10_A2,GL_DEPTH_COMPONENT32F,GL_DEPTH24_STENCIL8")
    assert result.statuses("format") == dict.fromkeys(
        ("rgb8", "rgb10-a2", "depth32f", "depth24-stencil8"), "ok")
