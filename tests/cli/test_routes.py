"""The routes on drivers with the habits of AMD's and Intel's, and the reasons for refusals."""

import numpy as np
import pytest

from harness import BINARY, FORMATS, HOST, IMPORTING, SHARING, STRATEGIES, Bench, machine
from pictures import assert_right_answers, noise, save_pair


@pytest.mark.parametrize("gpu, error", [("radeon", "-4"), ("iris", "-6")])
def test_a_refused_mapping_is_not_out_of_memory(bench, gpu, error):
    result = bench.on_pretend(gpu, "--size", 64, "--mode", "all", "--direction", "all")
    working = {*HOST, *SHARING, "gl-compute"} - {"mapped-pbo"}
    if gpu == "iris":
        working.add("external-buffer")
    result.assert_one_answer_per_job()
    for case in result.cases:
        if case["strategy"] in working:
            assert case["status"] == "ok", case
            continue
        assert case["status"] == "unsupported" and "out of memory" not in case["reason"].lower()
        assert any(name in case["reason"] for name in working), case["reason"]
        if case["strategy"] not in (*IMPORTING, "dma-buf"):
            assert f"({error})" in case["reason"] and "USE_HOST_PTR" in case["reason"]


def refusals(result, field):
    return {(case["strategy"], case[field]) for case in result.cases if case["status"] != "ok"}


@pytest.mark.sanitize
def test_the_external_routes_in_every_workload_and_mode(bench):
    frame, reference = noise(23, 19, 1), noise(23, 19, 2)
    result = bench.on_pretend("geforce", *save_pair(bench, frame, reference), "--workload", "all",
                              "--mode", "all", "--strategy", ",".join(IMPORTING),
                              layer=f"log={bench.folder / 'log'}")
    assert not refusals(result, "name")
    assert_right_answers(result, frame, reference)
    # With frames in flight both ways of ordering are run and checked, and the faster is kept.
    assert "semaphore" in (bench.folder / "log").read_text().splitlines()
    allowed = {"latency": ("finish",), "throughput": ("semaphore", "fence")}
    assert all(case["sync"] in allowed[case["mode"]] for case in result.cases)


def test_the_external_routes_take_every_kind_and_back(bench):
    result = bench.on_pretend("geforce", "--size", "23x19", "--texture", "all", "--mode", "all",
                              "--direction", "round-trip", "--strategy", ",".join(IMPORTING))
    assert refusals(result, "texture") == {("external-memory", "mip"),
                                           ("external-memory", "renderbuffer")}
    result.assert_one_answer_per_job()


def test_the_external_routes_take_every_format_and_back(bench):
    """The layer aborts if the descriptor of a refused depth image stays open."""
    frame, reference = noise(23, 19, 1, np.uint16), noise(23, 19, 2, np.uint16)
    # A GPU's shader reads 24-bit depths in a way that is off by one on llvmpipe.
    formats = [name for name in FORMATS if name != "depth24-stencil8"]
    result = bench.on_pretend("geforce", *save_pair(bench, frame, reference), "--format",
                              ",".join(formats), "--direction", "round-trip", "--strategy",
                              ",".join(IMPORTING))
    assert refusals(result, "format") == {("external-memory", "depth32f"),
                                          ("external-memory", "rgb8")}
    assert_right_answers(result, frame, reference)
    assert all("external-buffer" in case["reason"] for case in result.cases if case["reason"])


def test_striped_records_the_pinning_that_the_driver_accepts(bench):
    pinning = {gpu: bench.on_pretend(gpu, "--size", 64, "--strategy", "striped").case()["pinning"]
               for gpu in ("geforce", "radeon", "iris")}
    assert all(pinning.values()) and pinning["geforce"] != pinning["radeon"] == pinning["iris"]


def test_without_amds_extension_pinned_pbo_says_so(bench):
    result = bench.on_cpu("--size", 64, "--strategy", "pinned-pbo,striped,background-pbo",
                          env={"MESA_EXTENSION_OVERRIDE": "-GL_AMD_pinned_memory"})
    assert result.statuses() == {"pinned-pbo": "unsupported", "striped": "ok",
                                 "background-pbo": "ok"}
    assert "GL_AMD_pinned_memory" in result.case(strategy="pinned-pbo")["reason"]


def test_a_small_allocation_that_fails_is_not_a_size_to_lower(bench):
    result = bench.emulated("--size", 64, "--strategy", "shared-image,readback",
                            fault="no-memory,format=rgba8")
    reason = result.case(strategy="shared-image")["reason"]
    assert "clCreateFromGLTexture" in reason and "smaller size" not in reason
    assert any(name in reason for name in STRATEGIES)


def test_a_release_that_blocks_does_not_count_the_kernel_twice(bench):
    """At this size the kernel takes far longer than a release that has nothing to copy, even one
    that has to wait for a CPU."""
    result = bench.on_pretend("iris", "--strategy", "shared-image", "--size", 2048,
                              layer="gl-event")
    stages = result.case()["stages_us"]
    assert stages["release"] < stages["kernel"] / 2


def test_a_batch_is_one_acquire(bench):
    """Five routes, at two depths, each hand over three batches of three frames and outputs."""
    log = bench.folder / "log"
    tests = Bench(bench.folder, binary=BINARY.parent / "tests" / "device_test")
    tests.call("--gtest_filter=Batches.*", env=machine("geforce", "geforce", f"log={log}"))
    assert log.read_text().splitlines().count("together 6") == 5 * 2 * 3
