"""The routes that use a second thread, under ThreadSanitizer. `scripts/test sanitize` runs this."""

import platform
import subprocess
from pathlib import Path

import pytest

from harness import BINARY, BRIEF, PATIENCE_S, Bench, Result

PROGRAM = BINARY.parent / "tests" / "glclbench_threads"
SUPPRESSIONS = Path(__file__).with_name("drivers.supp")


def fixed_addresses():
    """Newer kernels map at addresses that ThreadSanitizer refuses. A container may forbid this."""
    command = ["setarch", platform.machine(), "-R"]
    return command if subprocess.run([*command, "true"], check=False).returncode == 0 else []


# Each case has frames that are traced and frames that are not. Each run has workers of its own, in
# which the second thread is the first to need a queue.
@pytest.mark.parametrize("direction", ["to-cl", "round-trip"])
@pytest.mark.parametrize("options", [
    "--cl pocl --mode latency",
    "--cl pocl --mode throughput --depth 1,3",
    "--cl pocl --fps 10 --depth 1,3",
    "--cl pocl --batch 2",
    "--split 0:1,1:1 --mode all --depth 3 --benchmark_filter=/split:",
])
def test_the_second_thread_does_not_race(tmp_path, options, direction):
    strategies = "background-pbo,mapped-pbo,striped" if "--fps" in options else "background-pbo"
    bench = Bench(tmp_path)
    env = bench.environment({
        "OCL_ICD_VENDORS": "/etc/OpenCL/vendors/pocl.icd", "POCL_DEVICES": "pthread pthread",
        "TSAN_OPTIONS": f"suppressions='{SUPPRESSIONS}':log_path='{tmp_path}/sanitizer'"})
    done = subprocess.run(
        [*fixed_addresses(), PROGRAM, *BRIEF, "--strategy", strategies, "--size", "64",
         "--gl", "llvmpipe", "--direction", direction, *options.split(), "--out", "result.json"],
        cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", timeout=PATIENCE_S,
        check=False)
    reports = bench.sanitizer_reports()
    assert not reports, reports
    assert done.returncode == 0, done.stderr
    result = Result(tmp_path / "result.json")
    result.assert_measured()
    assert any(case["stages_us"] for case in result.ok)
