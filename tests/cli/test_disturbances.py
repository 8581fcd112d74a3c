"""What else happens on the machine is recorded. The test machine may be busy itself, so no test
asserts that nothing was disturbed: tests/unit/monitor does, on made-up machines."""

import os
import shutil
import subprocess

import pytest

from harness import LAYER, machine

WATCHED = {"GLCLBENCH_NO_MONITOR": ""}
TWO_ROUTES = ("--size", 16, "--strategy", "readback,pbo-write")
THREE_TIMES = ("--size", 16, "--strategy", "readback", "--benchmark_repetitions=3")
NOBODY = 5_000_000  # above any real process id


def on_geforce(bench, *arguments, delays_ms="0", **answers):
    answers = {"CLOCK": 1980, "MEMORY_CLOCK": 2619, "TEMPERATURE": 41} | answers
    env = {f"STAND_IN_{name}": value for name, value in answers.items()}
    env |= machine("geforce", "geforce") | WATCHED | {"LD_LIBRARY_PATH": LAYER.with_name("nvml")}
    return bench.run(*(arguments or TWO_ROUTES), "--context", "egl",
                     env=env | {"GLCLBENCH_GL_DELAYS": delays_ms})


def assert_disturbed(result, cause):
    assert len(result.ok) == 2
    for case in result.ok:
        assert cause in case["disturbance"]
        assert "disturbed" in case["flags"] and "suspect" not in case["flags"]
    summary = " ".join(result.stdout.split())
    assert cause in summary and "No winner" in summary and "and run again" in summary


def test_an_idle_process_and_a_working_compositor_are_no_disturbance(bench):
    shutil.copy(shutil.which("cat"), bench.folder / "gnome-shell")
    with subprocess.Popen([bench.folder / "gnome-shell"], stdin=subprocess.PIPE) as desktop:
        # Idle, application clocks, and a power cap that an idle GPU reports in vain.
        result = on_geforce(bench, COMPUTE=NOBODY, GRAPHICS=desktop.pid, UTILISATION=30, CLOCK=345,
                            SHARES=f"{desktop.pid} 30 {NOBODY} 0", REASONS=0x7)
    assert len(result.ok) == 2 and "another process" not in result.path.read_text()
    for case in result.ok:
        assert not case["throttle_reasons"]
        assert (case["gpu_clock_mhz"], case["gpu_memory_clock_mhz"],
                case["gpu_temperature_c"]) == (345, 2619, 41)


@pytest.mark.parametrize("answers", [
    {"COMPUTE": f"{NOBODY} {NOBODY + 1}", "SHARES": f"{NOBODY} 0 {NOBODY + 1} 60"},
    {"UTILISATION": 100}])
def test_another_process_on_the_gpu(bench, answers):
    assert_disturbed(on_geforce(bench, delays_ms="2", **answers), "another process used the GPU")


@pytest.mark.parametrize("share, stale", [(60, 1), (250, "")])
def test_a_stale_or_impossible_share_is_no_suspicion(bench, share, stale):
    result = on_geforce(bench, delays_ms="2", COMPUTE=f"{NOBODY} {NOBODY + 1}", STALE=stale,
                        SHARES=f"{NOBODY} {share}")
    assert len(result.ok) == 2 and "another process" not in result.path.read_text()


def test_a_cool_laptops_reasons_are_its_normal_state(bench):
    result = on_geforce(bench, CLOCK=900, REASONS=0x24)
    assert [case["throttle_reasons"] for case in result.ok] == [["power", "thermal"]] * 2
    assert "throttled" not in result.path.read_text()
    assert "normal state" in " ".join(result.stdout.split())


def test_a_slow_repetition_is_measured_again(bench):
    case = on_geforce(bench, *THREE_TIMES, delays_ms="0 50 0").case()
    assert len(case["repetition_medians_us"]) == 3 and max(case["repetition_medians_us"]) < 50_000


def test_a_slowdown_that_lasts_is_flagged_though_no_sensor_sees_it(bench):
    case = on_geforce(bench, *THREE_TIMES, delays_ms="0 20").case()
    assert "disturbed" in case["flags"] and len(case["repetition_medians_us"]) == 3
    assert (bench.folder / "dispatching-processes").stat().st_size <= 5


@pytest.mark.skipif(not os.path.exists("/proc/self/schedstat"), reason="no scheduler statistics")
def test_other_processes_on_our_cpu(bench):
    def pin():
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    # In sessions of their own, like the worker: the scheduler may share a CPU out by session.
    loads = [subprocess.Popen(["sh", "-c", "while :; do :; done"], preexec_fn=pin,
                              start_new_session=True) for _ in range(2)]
    try:
        result = bench.on_cpu(*TWO_ROUTES, env=WATCHED, preexec_fn=pin)
    finally:
        for load in loads:
            load.kill()
            load.wait()
    assert_disturbed(result, "other processes took the CPUs")
    assert result.ok[0]["gpu_clock_mhz"] is None and "monitor" not in result.context["options"]


def test_a_run_without_the_monitor_says_so(bench):
    result = bench.run("--size", 16, "--strategy", "gl-compute", env={"GLCLBENCH_NO_MONITOR": 1})
    assert result.context["options"]["monitor"] == "off"
