"""A program without any optional library, which opens its loaders as the portable one does."""

import pytest

from harness import BINARY, HOST, ROOT, SHARING, Bench

LEAST = BINARY.parent / "tests" / "glclbench_least"
RESULT = ROOT / "results" / "checks" / "h100-first.json"


@pytest.fixture
def least(bench):
    return Bench(bench.folder, binary=LEAST)


def without(bench, *libraries):
    """The variables under which these cannot be loaded."""
    for name in libraries:
        (bench.folder / name).write_bytes(b"")
    return {"LD_LIBRARY_PATH": bench.folder}


@pytest.mark.parametrize("context", ["egl", "glfw"])
def test_routes_reach_the_loaders(least, context):
    result = least.emulated("--size", "64", "--context", context)
    result.assert_measured()
    result.assert_one_answer_per_job()
    assert {case["strategy"] for case in result.ok} >= {*HOST, *SHARING}


def test_without_an_opencl_loader_gl_is_measured(least):
    result = least.run("--size", "64", "--strategy", "readback,gl-compute",
                       env=without(least, "libOpenCL.so.1"))
    assert result.statuses() == {"readback": "unsupported", "gl-compute": "ok"}
    assert "there is no OpenCL loader" in result.case(strategy="readback")["reason"]


def test_without_any_loader_files_are_read_and_a_run_says_why_not(least):
    env = without(least, "libOpenCL.so.1", "libEGL.so.1", "libGLX.so.0", "libGL.so.1")
    assert "NVIDIA H100" in least.call("show", RESULT, env=env).stdout
    said = least.call("--preset", "quick", env=env, code=3).stderr
    assert "no OpenGL 4.5 device was found" in " ".join(said.split())


@pytest.mark.parametrize("start, library", [
    (b"\x89PNG", "libpng"), (b"\xff\xd8", "libjpeg-turbo"), (b"v/1\x01", "OpenEXR"),
    (b"#?RADIANCE", "stb_image"), (b"\0\0\2", "stb_image")])
def test_an_image_is_refused_with_the_library_that_reads_it(least, start, library):
    (least.folder / "image").write_bytes(start)
    said = least.call("--input", "image", "--reference", "image", code=2).stderr
    assert f"built without {library}" in " ".join(said.split())


def test_a_pgm_file_is_measured_though_its_difference_cannot_be_saved(least):
    for name, value in (("new.pgm", b"\x09"), ("old.pgm", b"\x04")):
        (least.folder / name).write_bytes(b"P5 1 1 255 " + value)
    result = least.on_cpu("--input", "new.pgm", "--reference", "old.pgm", "--strategy", "readback",
                          "--save-diff", "diff.png", code=1)
    assert result.case()["answer"]["max"] == 5
    assert "built without libpng" in " ".join(result.stderr.split())


@pytest.mark.parametrize("arguments, code, library", [
    (["report", RESULT, "--out", "page.html"], 1, "Chart.js"),
    (["show", RESULT, "--filter", "pbo"], 2, "TRE")])
def test_a_feature_is_refused_with_the_library_that_it_needs(least, arguments, code, library):
    assert f"built without {library}" in " ".join(least.call(*arguments, code=code).stderr.split())
