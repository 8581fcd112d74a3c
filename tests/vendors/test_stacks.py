"""Every route on Intel's, AMD's and Mesa's drivers; README.md says how they run here."""

import shutil

import pytest

from expected import DRIVER_FAULTS, IN_DEPTH, ROUTES, refusal
from harness import ROOT, STRATEGIES, strict_json
from stacks import call, run

on_every_stack = pytest.mark.parametrize("stack", ROUTES)


def is_expected(stack, case):
    if words := refusal(stack, case):
        return (case["status"] == "unsupported" and words in case["reason"]
                and "out of memory" not in case["reason"])
    right = stack == "software" and (stack, case["strategy"], case["texture"]) not in DRIVER_FAULTS
    return case["status"] == ("ok" if right else "mismatch")


def assert_expected(stack, result):
    assert {case["name"]: (case["status"], case["reason"])
            for case in result.cases if not is_expected(stack, case)} == {}


@on_every_stack
def test_every_route_in_both_directions(stack, tmp_path):
    result = run(stack, tmp_path, "--direction=all")
    assert set(result.statuses()) == set(STRATEGIES)
    assert_expected(stack, result)


@pytest.mark.parametrize("stack", ["software", "intel", "amd-rusticl"])
def test_every_route_under_gles(stack, tmp_path):
    assert_expected(stack, run(stack, tmp_path, "--api=gles", "--direction=all"))


def test_gles_has_gls_answers_in_every_format_that_shares(tmp_path):
    result = run("software", tmp_path, "--api=both", "--format=all",
                 "--strategy=shared-image,shared-copy,shared-buffer")
    assert_expected("software", result)
    result.assert_one_answer_per_job()


@on_every_stack
@pytest.mark.parametrize("axis, count", [("format", 14), ("texture", 8)])
def test_every_format_and_kind_of_texture(stack, tmp_path, axis, count):
    result = run(stack, tmp_path, "--strategy", ",".join(IN_DEPTH[stack]), f"--{axis}=all",
                 f"--direction={'all' if stack == 'software' else 'to-cl'}")
    assert len(result.statuses(axis)) == count
    assert_expected(stack, result)


def test_a_users_results_are_stored_alike_in_an_image_of_any_format(tmp_path):
    result = run("software", tmp_path, "--kernel", shutil.copy(ROOT / "examples/blur.cl", tmp_path),
                 "--strategy=shared-image", "--format=all", "--direction=round-trip")
    assert_expected("software", result)


def test_drawn_frames_in_flight_have_right_pixels(tmp_path):
    result = run("software", tmp_path, "--mode=throughput", "--depth=3", "--render=draw",
                 "--direction=all", size="75x19")
    assert_expected("software", result)


@on_every_stack
@pytest.mark.parametrize("pace", ["--fps=5", "--batch=3"])
def test_a_second_thread_and_a_batch_are_accepted(stack, pace, tmp_path):
    assert_expected(stack, run(stack, tmp_path, pace, "--direction=all"))


def test_a_driver_that_delivers_another_layer_is_caught(tmp_path):
    """At this size, this stack's OpenCL finds an array's layers elsewhere than its GL put them."""
    case = run("software", tmp_path, "--strategy=shared-image", "--texture=array",
               size="75x19").case()
    assert case["status"] == "mismatch" and "layer 1" in case["reason"]


@on_every_stack
def test_the_doctor_pairs_the_devices_and_crashes_nothing(stack, tmp_path):
    text = call(stack, tmp_path, "doctor", "--json").stdout
    findings = strict_json(text)
    assert findings["gl"][0]["same_hardware_as_cl"] == [0]
    assert not any(word in text for word in ('"crashed"', '"hung"', '"failed"', "signal "))
    pair = findings["sharing"][0]
    for name, finding in pair["formats"].items():
        case = {"strategy": "shared-image", "texture": "2d", "format": name}
        accepted = "works" if stack == "software" else "wrong pixels"
        assert finding["result"] == ("refused" if refusal(stack, case) else accepted), name
