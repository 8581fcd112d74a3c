"""Runs that did not finish: going on with them, and not losing them."""

import json
import signal

import pytest

from harness import BRIEF, PATIENCE_S, ROOT, Bench, Result, layered, wait_until
from pictures import noise, save_pair

CPU = ("--gl", "llvmpipe", "--cl", "pocl")
SMALL = ("--size", 16, "--strategy", "readback,gl-compute")


def unfinished(result, repetitions=None):
    """Makes the file that of a run which died, with so many repetitions of each case and limit."""
    data = result.data
    data["context"]["complete"] = False
    for record in data["cases"] + data["limits"] if repetitions else ():
        for name in ("repetition_medians_us", "repetition_costs_us"):
            if record.get(name):
                record[name] = record[name][:repetitions]
    return save(result.path, data)


def save(path, data):
    path.write_text(json.dumps(data), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def died(tmp_path_factory):
    return unfinished(Bench(tmp_path_factory.mktemp("died")).on_cpu(*SMALL)).read_text("utf-8")


@pytest.mark.sanitize
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_died_goes_on_where_it_was(bench, sent):
    path = bench.folder / "result.json"
    with bench.start(*BRIEF, *CPU, "--strategy", "shared-image", "--size", "16,24", "--seed", 7,
                     "--benchmark_repetitions=3", "--label", "night", "--benchmark_context=a=b",
                     "--timeout", PATIENCE_S, "--out", path.name,
                     env=layered(fault="hang,width=24")) as process:
        try:
            wait_until(lambda: path.exists() and json.loads(path.read_bytes())["benchmarks"])
            process.send_signal(sent)
            said = process.communicate(timeout=PATIENCE_S)[1]
        finally:
            process.kill()
    assert ("--resume result.json" in said) == (sent == signal.SIGINT)
    before = Result(path)
    done = bench.call("--resume", path.name, "--brief", env=layered())
    after = Result(path)
    assert [len(case["repetition_medians_us"]) for case in after.cases] == [3, 3]
    assert [case["sample_count"] for case in after.cases] == [6, 6]
    assert after.cases[0]["repetition_medians_us"][0] == before.cases[0]["median_us"]
    assert {len(limit["repetition_medians_us"]) for limit in after.data["limits"]} == {2}
    for name in ("date", "label", "seed", "options", "a"):
        assert after.context[name] == before.context[name]
    assert after.context["complete"] and after.context["duration_s"] > before.context["duration_s"]
    assert "resumed" in done.stdout and "p05" not in done.stdout
    assert list(bench.folder.glob("*.json")) == [path]


@pytest.mark.windows
def test_what_was_finished_stays_as_it_was(bench):
    first = bench.on_cpu("--size", 16, "--strategy", "readback,shared-image,gl-compute")
    bench.call("--resume", unfinished(first))
    after = Result(first.path)
    assert after.context["complete"] and after.data["devices"] == first.data["devices"]
    for old, new in zip(first.cases, after.cases, strict=True):
        assert new == old | {"limit_us": pytest.approx(old["limit_us"], abs=0.01)}
    assert [limit["repetition_medians_us"] for limit in after.data["limits"]] == [
        limit["repetition_medians_us"] for limit in first.data["limits"]]


def test_the_first_command_may_be_given_again_and_costs_go_on(bench):
    options = (*SMALL, "--render-time", "1ms", "--benchmark_repetitions=2")
    first = bench.on_cpu(*options)
    after = bench.on_cpu(*options, "--resume", unfinished(first, 1))
    for old, new in zip(first.cases, after.cases, strict=True):
        kept, _ = new["repetition_costs_us"]
        assert [kept] == old["repetition_costs_us"]


def test_a_split_keeps_its_rows(bench):
    env = {"POCL_DEVICES": "pthread pthread"}
    first = bench.run("--gl", "llvmpipe", "--cl", "0,1", "--split", "auto", "--size", 64,
                      "--strategy", "readback", "--benchmark_repetitions=2", env=env)
    first.case(split="auto")["split_rows"] = "0:16,1:48"
    bench.call("--resume", unfinished(first, 1), env=env)
    assert Result(first.path).case(split="auto")["split_rows"] == "0:16,1:48"


def test_an_unfinished_case_that_was_disturbed_starts_again(bench):
    first = bench.on_cpu(*SMALL, "--benchmark_repetitions=2")
    first.cases[0] |= {"flags": ["disturbed"], "disturbance": "the GPU was throttled",
                       "repetition_medians_us": [1e6]}
    bench.call("--resume", unfinished(first))
    again = Result(first.path).cases[0]
    assert again["disturbance"] is None and len(again["repetition_medians_us"]) == 2
    assert 1e6 not in again["repetition_medians_us"]


def test_the_users_files_must_be_found_and_be_the_same(bench):
    pair = save_pair(bench, noise(8, 8, 1), noise(8, 8, 2))
    path = unfinished(bench.on_cpu(*pair, "--strategy", "readback"))
    (bench.folder / "new.png").rename(bench.folder / "moved.png")
    assert "where it is with --input" in bench.call("--resume", path, code=2).stderr
    assert "SHA-256" in bench.call("--resume", path, "--input", "old.png", code=2).stderr
    bench.call("--resume", path, "--input", "moved.png")
    assert Result(path).context["complete"]


@pytest.mark.windows
@pytest.mark.parametrize("change, arguments, cause", [
    (lambda data: data["context"].update(complete=True), (), "is complete"),
    (lambda data: data["context"].update(glclbench_commit="c0ffee"), (), "cannot mix builds"),
    (lambda data: data["devices"][0].update(driver="0.1"), (), "driver 0.1"),
    (lambda data: data["cases"].pop(), (), "number of cases was 1"),
    (lambda data: data["cases"].reverse(), (), "case 1 was"),
    (lambda data: data["context"]["options"].update(benchmark_out="x.json"), (), "--benchmark_out"),
    (lambda data: data.pop("cases"), (), "cases is missing"),
    (len, ("--size", 32), "--size was 16x16, and now it is 32x32"),
    (len, ("--out", "x.json"), "leave out --out"),
], ids=["complete", "build", "driver", "fewer", "order", "output", "damaged", "size", "out"])
def test_another_run_is_refused_and_the_file_stays(bench, died, change, arguments, cause):
    data = json.loads(died)
    change(data)
    content = save(bench.folder / "a.json", data).read_bytes()
    assert cause in bench.call("--resume", "a.json", *arguments, code=2).stderr
    assert [path.read_bytes() for path in bench.folder.glob("*.json")] == [content]


@pytest.mark.parametrize("path, cause", [
    ("nothing.json", "No such file"), ("-", "not a plain file"),
    (ROOT / "README.md", "README.md")], ids=["missing", "stream", "text"])
def test_only_a_result_file_is_resumed(bench, path, cause):
    assert cause in bench.call("--resume", path, code=2).stderr


@pytest.mark.windows
@pytest.mark.parametrize("strategy, code", [("gl-compute", 0), ("shared-image", 3)])
def test_a_new_run_keeps_a_copy_of_an_unfinished_file(bench, died, strategy, code):
    (bench.folder / "result.json").write_bytes(died.encode())
    for first in (True, False):
        result = bench.on_cpu("--size", 16, "--strategy", strategy, code=code)
        assert ("is kept as result.unfinished.json" in result.stderr) == first
        assert [path.read_bytes() for path in bench.folder.glob("result.*.json")] == [died.encode()]


def test_a_program_goes_on_with_its_options_and_only_with_its_headers(bench):
    (bench.folder / "step.h").write_text("#define STEP 2")
    (bench.folder / "mine.cl").write_text("""#include "step.h"
        kernel void k(global const uchar* in, global uchar* out, int gain) {
          out[get_global_id(0)] = gain * STEP + MORE;
        }""")
    path = unfinished(bench.on_cpu("--kernel", "mine.cl", "--arg", "gain=3", "--grid", "k=5",
                                   "--kernel-options", "-DMORE=1", "--size", 8, "--strategy",
                                   "readback", "--benchmark_repetitions=2"), 1)
    (bench.folder / "step.h").write_text("#define STEP 1")
    assert "SHA-256 of step.h" in bench.call("--resume", path, code=2).stderr
    (bench.folder / "step.h").write_text("#define STEP 2")
    bench.call("--resume", path)
    case = Result(path).case()
    assert len(case["repetition_medians_us"]) == 2 and case["answer"]["sum"] == 35
