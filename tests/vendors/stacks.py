"""Runs a program on a stack of real drivers."""

import subprocess
from pathlib import Path

import pytest

from harness import BINARY, BRIEF, Bench, Result

WITH_GPU = Path(__file__).with_name("with-gpu")
KERNEL = BINARY.parent / "tests" / "libglclbench_stand_in_kernel.so"


def call(stack, folder, *arguments, program=BINARY, env=None):
    env = Bench(folder).environment({"STAND_IN_KERNEL": KERNEL} | (env or {}))
    done = subprocess.run([WITH_GPU, stack, program, *arguments], cwd=folder, encoding="utf-8",
                          env=env, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode == 77 and "with-gpu" in done.stderr:
        pytest.skip(done.stderr)
    assert done.returncode in (0, 1) and "with-gpu" not in done.stderr, done.stderr
    return done


def run(stack, folder, *arguments, size="64x48", env=None):
    # Intel's compiler takes seconds for a kernel, and far longer on a busy machine.
    done = call(stack, folder, *BRIEF, "--context=egl", "--timeout=200", "--size", size,
                "--out=result.json", *arguments, env=env)
    result = Result(folder / "result.json", done.stdout, done.stderr)
    assert not result.context["warnings"]
    assert all(case["emulated"] and not case["cross_device"] for case in result.cases)
    return result
