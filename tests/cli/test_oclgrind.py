"""The kernels under a simulator that reports bad addresses and races."""

import pytest

from harness import FORMATS, ROOT
from packages import require

require("oclgrind")

# Oclgrind 21.10 lacks intrinsics that the optimiser and the inliner emit, such as llvm.fshl.
PLAIN = "-cl-opt-disable -Dalways_inline="
OCLGRIND = {
    "OCL_ICD_VENDORS": "/usr/lib/oclgrind/liboclgrind-rt-icd.so",
    "OCLGRIND_DATA_RACES": 1,
    "OCLGRIND_BUILD_OPTIONS": PLAIN,
    # Each worker would truncate a log file, so the reports are taken from standard error.
    "GLCLBENCH_DRIVER_OUTPUT": 1,
}


def reported(result):
    return any(mark in result.stderr for mark in ("Kernel:", "Invalid ", "data race", "OCLGRIND"))


# The others have the kernels of rgba8 and r32f.
@pytest.mark.parametrize("texture_format", [
    name for name in FORMATS if name not in ("srgb8-alpha8", "bgra8", "depth32f")])
def test_no_kernel_strays_or_races(bench, texture_format):
    result = bench.emulated("--size", "19x17", "--format", texture_format, "--workload", "all",
                            "--strategy", "readback,shared-image", cl="oclgrind", env=OCLGRIND)
    result.assert_measured()
    assert not reported(result), result.stderr


@pytest.mark.parametrize("options", [
    ("--format", "rgb8,r8,rg8,rgb10-a2,rgba16f"), ("--texture", "array,3d"),
    ("--kernel", ROOT / "examples" / "blur.cl", "--format", "rgb8,rgba16f"),
    ("--kernel", ROOT / "examples" / "separable-blur.cl")])
def test_no_kernel_strays_or_races_on_the_way_back(bench, options):
    result = bench.emulated("--size", "19x7", "--direction", "round-trip", *options, "--strategy",
                            "shared-buffer,shared-image", cl="oclgrind", env=OCLGRIND)
    result.assert_measured()
    assert not reported(result), result.stderr


def test_no_route_strays_or_races(bench):
    result = bench.emulated("--size", "1x1,3x35", "--format", "rgb8", "--mode", "throughput",
                            "--depth", 2, cl="oclgrind", env=OCLGRIND)
    result.assert_measured()
    assert not reported(result), result.stderr


def test_a_race_would_be_seen(bench):
    """Without its barriers the reduction races."""
    broken = {"OCLGRIND_BUILD_OPTIONS": f"{PLAIN} -Dbarrier=mem_fence", "OCLGRIND_MAX_ERRORS": 3}
    result = bench.emulated("--size", "19x17", "--strategy", "readback", cl="oclgrind",
                            env=OCLGRIND | broken, code=1)
    assert reported(result) and "data race" in result.stderr
