"""Strategies and workloads that users add. tests/extending builds them into one program."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest

from harness import BINARY, ROOT, RUSTICL, STRATEGIES, Bench
from pictures import assert_right_answers, noise, save_pair

OLD_ROUTES = "old-plain,old-readback,old-shared-image"
OLD_WORKLOADS = "old-abs-diff,old-changed-region"
OUTSIDE = ("my-route", "copied-route")


@pytest.fixture
def extended(tmp_path):
    return Bench(tmp_path, binary=BINARY.parent / "tests" / "glclbench_extended")


def test_strategies_of_the_released_version_run(extended):
    frame, reference = noise(37, 21, 1), noise(37, 21, 2)
    result = extended.on_best(*save_pair(extended, frame, reference), "--strategy", OLD_ROUTES,
                              "--format", "rgba8,rgb8", "--workload", "abs-diff,tile-sad",
                              "--mode", "all")
    assert len(result.ok) == 3 * 2 * 2 * 2
    assert_right_answers(result, frame, reference)
    for case in result.ok:
        assert case["limit_us"] > 0 and "kernel" in case["stages_us"], case["name"]


@pytest.mark.parametrize("route, notes", [
    ("readback", {"sync": "blocking-read"}), ("mapped-host", {}), ("mapped-pbo", {}),
    ("pbo-write", {"sync": "blocking-map"}), ("striped", {"pinning": "gl-mapping"}),
    ("background-pbo", {"pinning": "gl-mapping"}), ("shared-copy", {}), ("shared-buffer", {}),
    ("external-memory", {}), ("external-buffer", {})])
def test_the_routes_of_98d3b28_run_as_their_successors_do(extended, route, notes):
    result = extended.on_pretend("geforce", "--size", "23x19", "--mode", "all", "--direction",
                                 "round-trip", "--strategy", f"{route},then-{route}")
    assert len(result.ok) == 4
    result.assert_one_answer_per_job()
    now, then = (result.case(strategy=name, mode="latency") for name in (route, "then-" + route))
    assert notes.items() <= then.items() and (then["tuned"] is None) == (now["tuned"] is None)
    assert (then["sync"], set(then["stages_us"])) == (now["sync"], set(now["stages_us"]))


def test_the_outside_strategy_of_98d3b28_and_its_detour(extended):
    result = extended.emulated("--size", 16, "--format", "rgb10-a2", "--strategy",
                               "then-my-route,then-shared-copy")
    assert result.case(strategy="then-my-route")["sync"] == "blocking-read"
    assert result.case(strategy="then-shared-copy")["detour"] == "integer-view"


def test_they_refuse_and_split_as_they_did(extended):
    refused = extended.on_cpu("--size", 32, "--format", "r8", "--strategy", "old-plain", code=3)
    assert "one channel is too few" in refused.case()["reason"]
    split = extended.run("--gl", "llvmpipe", "--split", "0:1,1:1", "--size", 64, "--strategy",
                         "old-readback", env=RUSTICL)
    assert split.case(split="0:1,1:1")["status"] == "ok"


@pytest.mark.parametrize("option, field, usual, unknown", [
    ("--texture", "texture", "2d", "array,msaa"), ("--format", "format", "rgba8", "bgra8,r32f"),
    ("--direction", "direction", "to-cl", "round-trip")])
def test_they_are_unsupported_where_they_know_no_better(extended, option, field, usual, unknown):
    result = extended.emulated("--size", 32, "--strategy", OLD_ROUTES, option, f"{usual},{unknown}")
    for case in result.cases:
        assert case["status"] == ("ok" if case[field] == usual else "unsupported"), case
        assert case[field] == usual or case["strategy"] in case["reason"]


@pytest.mark.parametrize("texture_format, threshold", [("rgba8", 100), ("rgba32f", 0.5)])
def test_workloads_of_the_released_version_run(extended, texture_format, threshold):
    frame, reference = noise(37, 21, 1, np.uint16), noise(37, 21, 2, np.uint16)
    result = extended.on_best(*save_pair(extended, frame, reference), "--workload", OLD_WORKLOADS,
                              "--format", texture_format, "--threshold", threshold, "--strategy",
                              "shared-image,old-readback,gl-compute")
    for case in result.cases:
        case["workload"] = case["workload"].removeprefix("old-")
    assert_right_answers(result, frame, reference)


@pytest.mark.parametrize("options", [("--format", "rgb10-a2,r32f"), ("--direction", "round-trip")])
def test_they_too_are_unsupported_where_they_know_no_better(extended, options):
    result = extended.emulated("--size", 32, "--workload", OLD_WORKLOADS, *options, "--strategy",
                               "shared-image,readback,gl-compute", code=3)
    for case in result.cases:
        assert case["status"] == "unsupported" and case["workload"] in case["reason"]


def test_an_outside_strategy_appears_everywhere_in_a_colour_of_its_own(extended, bench):
    usage = "".join(extended.call("run", "--help").stdout.split())
    result = extended.on_best("--size", "16,32", "--strategy", ",".join(("readback", *OUTSIDE)))
    colours = {entry["name"]: entry["colour"] for entry in result.data["strategies"]}
    assert len({colour.lower() for colour in colours.values()}) == len(colours) > len(STRATEGIES)

    # The readers are a program and a script that have never heard of it.
    tables = bench.call("show", result.path).stdout
    bench.call("report", result.path, "--out", "page.html")
    page = (bench.folder / "page.html").read_text(encoding="utf-8")
    subprocess.run([sys.executable, ROOT / "scripts" / "plot.py", result.path, "--out",
                    bench.folder / "plot"], check=True)
    plot = (bench.folder / "plot.svg").read_text(encoding="utf-8")
    for name in OUTSIDE:
        assert name in usage and name in result.stdout and name in tables
        assert re.search(f"{json.dumps(name)}[^{{}}]*{colours[name]}|"
                         f"{colours[name]}[^{{}}]*{json.dumps(name)}", page)
        assert name in plot and colours[name].lower() in plot


def test_an_outside_strategy_is_checked_like_any_other(extended):
    result = extended.emulated("--size", 32, "--strategy", "my-route", fault="broken-kernel",
                               code=1)
    assert result.case()["status"] == "mismatch"


def test_a_name_that_is_taken_is_an_error(extended):
    assert "'readback' is taken" in extended.call("--help", env={"KEEP_NAME": 1}, code=1).stderr


@pytest.mark.parametrize("name, words", [
    ("readback.cpp", "The name readback is taken"), ("my-route.cpp", "after its function"),
    ("absent.cpp", "does not exist")])
def test_cmake_refuses_a_file_that_cannot_work(tmp_path, name, words):
    if name != "absent.cpp":
        (tmp_path / name).touch()
    (tmp_path / "try.cmake").write_text(
        f'include("{ROOT}/cmake/ExtraStrategies.cmake")\n'
        "glclbench_extra_strategies(any ${GLCLBENCH_EXTRA_STRATEGIES})\n")
    done = subprocess.run(["cmake", f"-DPROJECT_SOURCE_DIR={ROOT}",
                           f"-DGLCLBENCH_EXTRA_STRATEGIES={tmp_path / name}", "-P", "try.cmake"],
                          cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode != 0 and words in " ".join(done.stderr.split())
