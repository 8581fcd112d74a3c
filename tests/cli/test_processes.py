"""However a run ends, its results are saved and none of its processes is left."""

import json
import os
import shlex
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import BRIEF, PATIENCE_S, Result, layered, wait_until


def state_and_parent(pid):
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return "X", 0
    return state, int(parent)


def alive(pid):
    return state_and_parent(pid)[0] not in "ZX"


def children(parent):
    return [int(pid) for pid in os.listdir("/proc")
            if pid.isdigit() and state_and_parent(pid)[1] == parent]


@pytest.mark.sanitize
@pytest.mark.parametrize("sent, code", [
    (signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_signal_leaves_the_finished_cases_and_no_process(bench, sent, code):
    path = bench.folder / "result.json"
    with bench.start(*BRIEF, "--gl", "llvmpipe", "--cl", "pocl", "--context", "glfw", "--strategy",
                     "shared-image", "--size", "16,24,32", "--timeout", PATIENCE_S, "--out", path,
                     env=layered(fault="hang,width=24")) as process:
        try:
            wait_until(lambda: path.exists() and json.loads(path.read_bytes())["benchmarks"])
            started = children(process.pid)
            names = [Path(f"/proc/{pid}/comm").read_text().strip() for pid in started]
            process.send_signal(sent)
            assert process.wait(PATIENCE_S) == code
        finally:
            process.kill()
    assert len(names) == 2 and "Xvfb" in names
    wait_until(lambda: not any(map(alive, started)))
    result = Result(path)
    assert result.statuses("width") == {16: "ok", 24: "interrupted", 32: "interrupted"}
    assert not result.context["complete"]


@pytest.mark.parametrize("fault, code", [("", 0), ("crash", 1)])
def test_the_private_x_server_ends_with_the_run(bench, fault, code):
    spy = bench.folder / "Xvfb"
    spy.write_text(f'#!/bin/sh\necho $$ >>"$0.pids"\n'
                   f'exec {shlex.quote(shutil.which("Xvfb"))} "$@"\n')
    spy.chmod(0o755)
    bench.emulated("--size", 16, "--strategy", "shared-image", "--context", "glfw", fault=fault,
                   code=code, env={"PATH": f"{bench.folder}:{os.environ['PATH']}"})
    (pid,) = (bench.folder / "Xvfb.pids").read_text().split()
    assert not alive(pid)


def test_a_hundred_short_runs_all_succeed(bench):
    strategies = ("shared-image", "pbo-write", "shared-buffer", "mapped-pbo", "gl-compute")

    def run(number):
        return bench.on_best("--size", 16, "--strategy", strategies[number % len(strategies)],
                             out=f"{number}.json").case()["status"]

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, range(100))) == ["ok"] * 100
