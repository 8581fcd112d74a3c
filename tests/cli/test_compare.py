"""`compare` on different devices, on a machine whose limits moved, and for CI."""

import json
from itertools import permutations
from xml.etree import ElementTree

import pytest

from harness import ROOT, Bench
from made_up import busy, case, sweep, untimed, write_run

RESULTS = ROOT / "results"
SLOWER_BUILD = (RESULTS / "checks/h200-second.json", RESULTS / "checks/h200-slower.json")


@pytest.fixture
def bench(tmp_path):
    """This command loads no driver."""
    return Bench(tmp_path)


def words(done):
    return " ".join(done.stdout.split())


def best_at_1080p(path):
    return min(case["median_us"] for case in json.loads(path.read_text(encoding="utf-8"))["cases"]
               if case["height"] == 1080 and case["uses_opencl"] and case["status"] == "ok")


def test_different_devices_are_compared_best_against_best(bench):
    files = [RESULTS / f"{name}.json" for name in ("h100", "h200", "cpu")]
    times = [best_at_1080p(path) for path in files]
    lead = bench.json("compare", *files)["findings"][0]
    assert lead.startswith("Best route against best at 1920×1080 (abs-diff, rgba8, latency)")
    assert f"is {max(times) / min(times):.2f}× slower" in lead
    text = words(bench.call("compare", *files))
    assert text.startswith(lead) and "overall" not in text and "geometric mean" not in text


@pytest.mark.windows
@pytest.mark.sanitize
def test_each_clock_has_its_own_best_routes(bench):
    a = write_run(bench.folder / "a.json", sweep() + busy() + sweep(mode="throughput", depth=1))
    hosts = [c for c in sweep() + busy(600) if c["strategy"] != "shared-image"]
    b = write_run(bench.folder / "b.json", hosts, card="Card B")
    idle, loaded, alone = bench.json("compare", a, b)["findings"][:3]
    assert "4096×4096" in idle and "567 µs with shared-image; Card B is 5.40× slower" in idle
    assert "Card A adds 300 µs with mapped-pbo; Card B has 3.00× the cost" in loaded
    assert "depth 1" in alone and "no other device" in alone
    assert "at 256×256" in bench.json("compare", a, b, "--size", 256)["findings"][0]


@pytest.mark.parametrize("card", ["Card A", "Card B"])
def test_only_the_same_device_can_lose_or_gain_a_route(bench, card):
    def run(name, timed, refused, third, **keywords):
        return write_run(bench.folder / name, [
            case("readback", 256, 100), case(timed, 256, 90),
            untimed(refused, 256, "unsupported", "no"), untimed("pbo-write", 256, third, "no")],
            **keywords)

    a = run("a.json", "striped", "mapped-pbo", "unsupported")
    b = run("b.json", "mapped-pbo", "striped", "error", card=card)
    text = words(bench.call("compare", a, b)).lower()
    for change in ("no longer ok", "newly ok", "newly failing"):
        assert (change in text) == (card == "Card A")
    assert ("1 case is ok only in a. 1 case is failing only in b." in text) == (card == "Card B")


def test_twins_count_once_and_a_disturbed_device_is_not_ranked(bench):
    files = [write_run(bench.folder / f"{scale}.json", sweep(scale)) for scale in (1, 9, 2)]
    files.append(write_run(bench.folder / "b.json", sweep(4), card="Card B"))
    files.append(write_run(bench.folder / "c.json", sweep(0.1, flags=["disturbed"]), card="Card C"))
    text = words(bench.call("compare", *files))
    assert "Card B is 2.00× slower" in text and "C Card A, the median of 3 runs" in text
    assert "Card C - disturbed" in text and "overall" not in text


def test_the_mean_of_one_machine_says_what_it_covers(bench):
    said = words(bench.call("compare", *SLOWER_BUILD))
    assert "overall, in the mean of the 8 cases that both measured (4 routes at 2 sizes)" in said


@pytest.mark.parametrize("names", permutations(["checks/h200-first", "checks/h200-second"]))
def test_two_runs_of_one_build_pass_the_gate(bench, names):
    files = [RESULTS / f"{name}.json" for name in names]
    said = words(bench.call("compare", *files, "--fail-slower", 5))
    assert "limits moved as the case did" in said


def test_a_slower_build_fails_the_gate(bench):
    said = words(bench.call("compare", *SLOWER_BUILD, "--fail-slower", 5, code=4))
    assert "3 regressed" in said and "moved" not in said


def run_with_limit(path, case_us, limit_us, kind="acquire_release", **keywords):
    limit = {"kind": kind, "format": "rgba8", "width": 256, "height": 256, "gl_device": 0,
             "cl_device": 0, "gl_context": "egl", "median_us": sorted(limit_us)[1],
             "repetition_medians_us": limit_us}
    return write_run(path, [case("shared-image", 256, case_us)], limits=[limit], **keywords)


@pytest.mark.sanitize
@pytest.mark.parametrize("before, after, keywords, moved, code", [
    ([399, 400, 401], [599, 600, 601], {}, True, 0),
    ([399, 400, 401], [599, 600, 601], {"driver": "2.0"}, True, 4),
    ([399, 400, 401], [449, 450, 451], {}, False, 4),
    ([399, 400, 401], [390, 600, 601], {}, False, 4),
    ([39, 40, 41], [59, 60, 61], {}, False, 4),
], ids=["the machine", "a new driver", "too little", "noise", "a small step"])
def test_only_the_machines_own_change_excuses_a_case(bench, before, after, keywords, moved, code):
    gate = ("compare", run_with_limit(bench.folder / "a.json", 500, before),
            run_with_limit(bench.folder / "b.json", 750, after, **keywords), "--fail-slower", 10)
    result = bench.json(*gate, code=code)["cases"][0]["results"][1]
    assert result["verdict"] == "slower" and bool(result["moved_limit"]) == moved
    assert ("acquire and release: 1.500" in words(bench.call(*gate, code=code))) == moved
    bench.call(*gate, "--strict", code=4)


def test_markdown_starts_with_the_gates_verdict(bench):
    text = bench.call("compare", *SLOWER_BUILD, "--markdown", "--fail-slower", 5, code=4).stdout
    assert text.startswith("--fail-slower 5 failed: ")


def outcomes(done):
    root = ElementTree.fromstring(done.stdout)
    for counted in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"),
                           ("skipped", "skipped")):
            assert int(counted.get(count)) == len(list(counted.iter(tag)))
    return {test.get("name").split("/")[0]: test[0] for test in root.iter("testcase")}


@pytest.mark.windows
@pytest.mark.sanitize
@pytest.mark.parametrize("gate, code, doubtful", [
    ((), 0, "skipped"), (("--fail-slower", 10), 4, "skipped"), (("--strict",), 4, "failure")])
def test_junit_has_a_test_for_each_case_of_the_baseline(bench, gate, code, doubtful):
    refused = untimed("refused", 8, "unsupported", "no")
    names = ("same", "slow", "broken", "disturbed", "gone")
    a = write_run(bench.folder / "a.json", [refused, *(case(name, 8, 100) for name in names)])
    b = write_run(bench.folder / "b&.json", [
        refused, case("same", 8, 100), case("slow", 8, 200),
        untimed("broken", 8, "crashed", '</failure>"&\x1b\uffff'),
        case("disturbed", 8, 200, flags=["disturbed"])])
    found = outcomes(bench.call("compare", a, b, "--format", "junit", *gate, code=code))
    assert {name: outcome.tag for name, outcome in found.items()} == {
        "refused": "skipped", "same": "system-out", "slow": "failure", "broken": "failure",
        "disturbed": doubtful, "gone": doubtful}
    assert found["broken"].get("message") == r'crashed: </failure>"&\x1b\uffff'
    assert found["slow"].text.startswith("glclbench run --strategy slow ")


def test_junit_does_not_pass_files_with_nothing_in_common(bench):
    files = [write_run(bench.folder / f"{name}.json", [case(name, 8, 1)]) for name in "ab"]
    done = bench.call("compare", *files, "--format", "junit", "--fail-slower", 5, code=3)
    assert outcomes(done)["gate"].tag == "error"
