"""The program of `scripts/test conda`, on this system's drivers."""

import subprocess

import numpy as np
import pytest
from PIL import Image

from harness import BINARY, HOST, ROOT, Bench
from pictures import exr

RESULT = ROOT / "results" / "checks" / "h100-first.json"


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def test_the_libraries_are_the_environments():
    lines = subprocess.check_output(["ldd", BINARY], encoding="utf-8").splitlines()
    files = {words[0].split(".")[0]: words[2] for words in map(str.split, lines) if "=>" in words}
    for name in ("libstdc++", "libfmt", "libglfw", "libpng16", "libOpenCL", "libEGL"):
        assert files[name].startswith(str(BINARY.parent)), files


@pytest.mark.parametrize("context", ["egl", "glfw"])
def test_every_route_agrees_on_every_clock(bench, context):
    result = bench.on_cpu("--size", "64", "--context", context, "--mode=latency,throughput,paced")
    result.assert_measured()
    result.assert_one_answer_per_job()
    assert {case["strategy"] for case in result.ok} >= {*HOST, "gl-compute"} - {"pinned-pbo"}
    assert "readback" in bench.call("show", result.path).stdout
    assert len(bench.call("csv", result.path).stdout.splitlines()) == 1 + len(result.cases)


@pytest.mark.parametrize("name, white", [("new.png", 255), ("new.jpg", 255), ("new.exr", 1)])
def test_small_image_files_are_read(bench, name, white):
    Image.new("RGB", (4, 4), "black").save(bench.folder / "old.png")
    if name.endswith("exr"):
        (bench.folder / name).write_bytes(exr(np.ones((4, 4, 4), np.float32)))
    else:
        Image.new("RGB", (4, 4), "white").save(bench.folder / name)
    case = bench.on_cpu("--input", name, "--reference", "old.png", "--strategy", "readback").case()
    assert case["answer"] == {"sum": 4 * 4 * 3 * white, "max": white, "changed": 4 * 4}


@pytest.mark.parametrize("arguments, code, library", [
    (["report", RESULT, "--out", "page.html"], 1, "Chart.js"),
    (["show", RESULT, "--filter", "pbo"], 2, "TRE")])
def test_what_the_environment_lacks_is_named(bench, arguments, code, library):
    assert f"built without {library}" in " ".join(bench.call(*arguments, code=code).stderr.split())
