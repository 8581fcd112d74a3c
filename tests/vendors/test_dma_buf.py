"""llvmpipe really draws into a dma-buf, and the test layer imports it for OpenCL."""

import re
import shlex
import shutil
import subprocess

import pytest

from harness import ROOT, layered
from stacks import call, run

either_import = pytest.mark.parametrize("extension", ["khr", "arm"])
FORMATS = {"rgba8", "bgra8", "r8", "rg8", "r16", "rgba16", "rgba16f", "rgb10-a2"}


def measured(folder, layer, *arguments, size="75x19,64x48", fault=""):
    # llvmpipe's compute shaders do not write to a dma-buf.
    return run("software", folder, "--strategy=dma-buf", "--render=draw", *arguments, size=size,
               env=layered(layer, fault))


@either_import
def test_rows_with_and_without_a_gap_have_the_right_answers(tmp_path, extension):
    result = measured(tmp_path, f"dma-buf={extension}", "--api=both", "--format=all",
                      "--direction=all")
    assert {case["status"] for case in result.cases} == {"ok", "unsupported"}
    for api in ("gl", "gles"):
        assert {case["format"] for case in result.ok if case["gl_api"] == api} == FORMATS
    result.assert_one_answer_per_job()


@either_import
@pytest.mark.parametrize("job", ["--workload=all", "--mode=throughput", "--fps=5", "--batch=3"])
def test_every_workload_and_clock(tmp_path, extension, job):
    direction = "to-cl" if "workload" in job else "all"
    result = measured(tmp_path, f"dma-buf={extension}", "--api=gles", job, "--direction", direction)
    assert result.ok == result.cases


def test_a_users_kernel_gets_tight_rows(tmp_path):
    result = measured(tmp_path, "dma-buf=khr", "--direction=all", "--kernel",
                      shutil.copy(ROOT / "examples/blur.cl", tmp_path))
    assert {(case["width"], case["status"], case["detour"]) for case in result.cases} == {
        (75, "ok", "row-copy"), (64, "ok", None)}


@pytest.mark.parametrize("name, direction", [("histogram", "to-cl"), ("separable-blur", "all")])
def test_a_program_has_the_answers_of_a_readback(tmp_path, name, direction):
    result = measured(tmp_path, "dma-buf=khr", "--strategy=readback", "--direction", direction,
                      "--kernel", shutil.copy(ROOT / f"examples/{name}.cl", tmp_path))
    assert result.ok == result.cases
    assert {case["strategy"] for case in result.ok} == {"dma-buf", "readback"}
    result.assert_one_answer_per_job()


@pytest.mark.parametrize("extension, way", [("khr", "egl-event"), ("khr", "sync-fd"),
                                            ("arm", "sync-fd")])
def test_a_fence_for_the_queue_is_tried(tmp_path, extension, way):
    log = tmp_path / "log"
    case = measured(tmp_path, f"dma-buf={extension},{way},log={log}", "--api=gles",
                    "--mode=throughput", size="64").case()
    # This stack's OpenCL takes sync descriptors by itself.
    assert case["status"] == "ok" and case["sync"] in ("fence", "sync-fd", way)
    assert log.read_text().splitlines().count(way) > 3


def test_the_example(tmp_path):
    source = shutil.copy(ROOT / "examples/dma-buf.cpp", tmp_path)
    command = re.search(r"^// +(c\+\+ .*)", open(source).read(), re.MULTILINE)[1]
    subprocess.run(shlex.split(command), cwd=tmp_path, check=True)

    def says(stack, env):
        return call(stack, tmp_path, "75x19", program=tmp_path / "a.out", env=env).stdout

    for extension in ("khr", "arm"):
        assert "right pixels" in says("software", layered(f"dma-buf={extension}"))
    broken = layered("dma-buf=arm", "broken-kernel,after=20,count=2")
    assert "WRONG pixels" in says("software", broken)
    # Every call is accepted, and nothing is drawn.
    assert "WRONG pixels" in says("intel", {"FAKEDRM_UDMABUF": 1})
