"""The arm64 program, under qemu, beside this machine's own."""

import subprocess
from pathlib import Path

from harness import BRIEF, HOST, ROOT, Bench, Result, same_answer

ARM64 = (Path(__file__).with_name("with-qemu"), ROOT / "build-arm64" / "glclbench")
# No EGL driver here has a Raspberry Pi 5's versions, so Mesa is told to.
BOARD = {"MESA_GL_VERSION_OVERRIDE": "3.1", "MESA_GLES_VERSION_OVERRIDE": "3.1"}


def run(folder, *arguments, env=None):
    done = subprocess.run([*ARM64, *BRIEF, "--timeout=900", "--out=arm.json", *arguments],
                          cwd=folder, env=Bench(folder).environment(env), encoding="utf-8",
                          stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stderr
    return Result(folder / "arm.json", done.stdout, done.stderr)


def test_a_quick_run_on_a_boards_versions_takes_gles(tmp_path):
    result = run(tmp_path, "--preset=quick", "--size=64", env=BOARD)
    assert {(case["gl_api"], case["gl_context"]) for case in result.cases} == {("gles", "egl")}
    assert {case["strategy"] for case in result.ok} == {*HOST, "gl-compute"} - {"pinned-pbo"}
    result.assert_one_answer_per_job()


def test_both_apis_give_this_machines_answers_in_every_format(tmp_path):
    job = ("--size=75x19", "--format=all")
    own = Bench(tmp_path).on_cpu(*job, "--strategy=gl-compute")
    result = run(tmp_path, *job, "--api=both", "--strategy", ",".join((*HOST, "gl-compute")))
    assert {case["status"] for case in result.cases} == {"ok", "unsupported"}
    for case in result.ok:
        assert same_answer(case, own.case(format=case["format"])["answer"]), case
    for api in ("gl", "gles"):
        assert len({case["format"] for case in result.ok if case["gl_api"] == api}) == 14
