"""Runs with odd standard streams, unruly drivers and pauses."""

import fcntl
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from harness import BRIEF, PATIENCE_S, ROOT, Result, layered, wait_until
from test_processes import alive, children

SHARED = ("--size", 16, "--strategy", "shared-image")
ON_CPU = ("--gl", "llvmpipe", "--cl", "pocl")
SAVED = ROOT / "results" / "h100.json"


def closing(*streams):
    return lambda: [os.close(stream) for stream in streams]


@pytest.mark.parametrize("streams", [(2,), (0, 2)])
def test_a_closed_standard_error_changes_nothing(bench, streams):
    result = bench.emulated(*SHARED, "--size", 24, preexec_fn=closing(*streams))
    assert len(result.ok) == len(result.cases) and "shared-image" in result.stdout


def test_a_closed_standard_output_is_reported_and_the_file_is_saved(bench):
    done = bench.call(*BRIEF, "--size", 16, "--strategy", "gl-compute", "--out", "result.json",
                      preexec_fn=closing(1), code=1)
    assert "cannot write" in done.stderr and Result(bench.folder / "result.json").ok


@pytest.mark.parametrize("arguments, code", [
    # These also have a note and a summary to print there.
    ((*BRIEF, "--size", 16, "--strategy", "gl-compute", "--threshold", 3, "--out=-"), 0),
    (("compare", SAVED, SAVED, "--fail-slower", 10, "--json"), 0),
    (("show", "missing.json"), 2)])
def test_a_full_standard_error_changes_no_exit_code(bench, arguments, code):
    with open("/dev/full", "w") as full, bench.start(*arguments, stderr=full) as process:
        assert bool(process.communicate(timeout=PATIENCE_S)[0]) == (code == 0)
    assert process.returncode == code


@pytest.mark.parametrize("fault, status", [("", "ok"), ("crash", "crashed")])
def test_a_helper_that_a_driver_forks_is_not_waited_for(bench, fault, status):
    # Waiting for either the helper or the timeout would outlast the tests' patience.
    log = bench.folder / "log"
    result = bench.emulated(*SHARED, "--timeout", 2 * PATIENCE_S, fault=fault,
                            code=int(bool(fault)), layer=f"helper={2 * PATIENCE_S},log={log}")
    assert result.case()["status"] == status
    assert not fault or "SIGSEGV" in result.case()["reason"]
    helpers = [line.split()[1] for line in log.read_text().splitlines() if "helper" in line]
    assert helpers
    wait_until(lambda: not any(map(alive, helpers)))


def test_a_pause_is_no_timeout_and_leaves_no_sample(bench):
    log, timeout_s = bench.folder / "log", 5
    # Each frame sleeps, so a pause after the first few comes in the middle of the samples.
    env = layered(f"log={log}", "slow,us=20000")
    with bench.start(*ON_CPU, "--size", 16, "--strategy", "readback", "--timeout", timeout_s,
                     "--benchmark_repetitions=1", "--benchmark_min_time=50x", "--out=result.json",
                     env=env) as process:
        try:
            wait_until(lambda: log.exists() and log.read_text().count("kernel") > 20)
            paused = [process.pid, *children(process.pid)]
            for pid in paused:
                os.kill(pid, signal.SIGSTOP)
            time.sleep(timeout_s + 0.5)
            for pid in paused:
                os.kill(pid, signal.SIGCONT)
            assert process.wait(PATIENCE_S) == 0
        finally:
            process.kill()
    case = Result(bench.folder / "result.json").case()
    assert len(case["samples_us"]) == 50 and max(case["samples_us"]) < timeout_s * 1e6


@pytest.mark.parametrize("output", ["--out=-", "--label=summary"])
def test_a_signal_ends_a_run_whose_reader_takes_nothing(bench, output):
    reading, writing = os.pipe()
    os.write(writing, bytes(fcntl.fcntl(writing, fcntl.F_GETPIPE_SZ)))
    saved = bench.folder / "saved.json"
    with bench.start(*BRIEF, "--size", 16, "--strategy", "gl-compute", output, "--benchmark_out",
                     saved, stdout=writing) as process:
        try:
            wait_until(lambda: saved.exists() and not children(process.pid))
            process.send_signal(signal.SIGTERM)
            assert process.wait(PATIENCE_S) == 130
        finally:
            process.kill()
            os.close(reading)
            os.close(writing)
    assert Result(saved).ok


@pytest.mark.parametrize("arguments", [
    ("csv", SAVED), ("show", SAVED), ("compare", SAVED, SAVED), ("report", SAVED, "--out=-"),
    ("--help",)])
def test_a_closed_pipe_ends_a_command_quietly(bench, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe:
        assert bench.call(*arguments, stdout=pipe).stderr == ""


def test_only_the_end_of_a_drivers_output_is_held(bench):
    def figure(pid, file, name):
        lines = Path(f"/proc/{pid}/{file}").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(name))

    with bench.start(*BRIEF, *ON_CPU, *SHARED, "--timeout", PATIENCE_S, "--out", "result.json",
                     env=layered(fault="babble"), stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: figure(process.pid, "io", "rchar") > 1e6)
            before_kb = figure(process.pid, "status", "VmRSS")
            wait_until(lambda: figure(process.pid, "io", "rchar") > 21e6)
            assert figure(process.pid, "status", "VmRSS") < before_kb + 10_000
        finally:
            process.kill()


@pytest.mark.parametrize("said, kept", [
    ("cc -I/home/ann/inc k.cl", "cc -Iinc k.cl"),
    # The path lies across the place where a long line is cut.
    ("/home/ann/" + "deep/" * 57 + "k.cl failed", "k.cl failed")])
def test_a_drivers_last_words_keep_no_path(bench, said, kept):
    result = bench.emulated(*SHARED, fault=f"abort,say={said}", code=1)
    assert f'after printing "{kept}"' in result.case()["reason"]
    assert "/ann" not in result.path.read_text()
