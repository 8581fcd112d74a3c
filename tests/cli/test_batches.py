"""Several frames for one hand-over: --batch."""

import pytest

from harness import IMPORTING, SHARING, STRATEGIES


@pytest.mark.windows
@pytest.mark.sanitize
def test_a_batch_selects_throughput_for_every_route_and_direction(bench):
    result = bench.on_best("--size", 32, "--batch", 2, "--direction", "all")
    assert set(result.statuses()) == set(STRATEGIES)
    result.assert_one_answer_per_job()
    assert {(case["mode"], case["batch"]) for case in result.cases} == {("throughput", 2)}


def test_a_batch_of_one_is_the_usual_case_and_none_exceeds_its_depth(bench):
    result = bench.on_cpu("--size", 32, "--strategy=readback", "--depth", "2,3", "--batch", "1,3")
    assert [case["name"].split("/", 5)[5] for case in result.cases] == [
        "depth:2", "depth:3", "depth:3/batch:3"]
    assert [case["batch"] for case in result.cases] == [None, None, 3]


@pytest.mark.parametrize("strategy", [*SHARING, *IMPORTING])
def test_a_batch_is_one_acquire(bench, strategy):
    log = bench.folder / "calls.log"
    result = bench.on_pretend("geforce", "--size", 32, "--strategy", strategy, "--batch", 3,
                              "--benchmark_min_time=40x", layer=f"log={log}")
    assert result.case()["status"] == "ok"
    assert log.read_text().splitlines().count("together 3") >= 40


def test_one_stale_frame_in_a_batch_is_a_mismatch(bench):
    result = bench.emulated("--size", 32, "--strategy", "shared-image", "--batch", 3,
                            "--benchmark_min_time=40x", fault="stale,after=20,count=1", code=1)
    assert result.case()["status"] == "mismatch"
