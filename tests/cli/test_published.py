"""The result files in results/, and the script that holds a run against its targets."""

import json
import re
import subprocess
import sys

import pytest

from harness import ROOT, Result

H100 = ROOT / "results" / "h100.json"
PUBLISHED = sorted({path.stem for path in (ROOT / "results").glob("*.json")} - {"schema"})


def ratios(*files):
    done = subprocess.run([sys.executable, ROOT / "scripts" / "ratios.py", *files],
                          capture_output=True, encoding="utf-8")
    return done, {line[:56].strip(): line[56:].split() for line in done.stdout.splitlines()}


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_run_is_whole_and_gives_an_answer(bench, name):
    result = Result(ROOT / "results" / f"{name}.json")
    result.assert_measured()
    result.assert_one_answer_per_job()
    said = " ".join(bench.call("show", result.path).stdout.split())
    busy = any(case.get("render_time_us") for case in result.cases)
    assert f"{'cheapest' if busy else 'fastest'} OpenCL route" in said
    assert not re.search("emulated|ended early|disturbed|can be off", said)


def test_a_busy_run_is_held_against_its_costs(tmp_path):
    data = Result(ROOT / "results" / "h100-app.json").data
    for case in data["cases"]:
        case["cost_us"] = 300 if case["strategy"] == "background-pbo" else 1000
    (tmp_path / "run.json").write_text(json.dumps(data))
    row = ratios(tmp_path / "run.json")[1]["busy, 4K: background-pbo's cost / shared-image's"]
    assert (row[0], row[-1]) == ("0.300", "met")


def test_a_run_is_held_against_cuda_on_its_own_clock(tmp_path):
    run = ROOT / "results" / "h100-batch.json"
    cost = Result(run).case(strategy="external-memory", width=1920, batch=3)["cost_us"]
    cases = [{"mode": mode, "width": 1920, "height": 1080, "batch": batch, "cost_us": 2 * cost}
             for mode, batch in (("throughput", 3), ("paced", 1))]
    (tmp_path / "cuda.json").write_text(json.dumps({"cases": cases}))
    rows = ratios(run, "--cuda", tmp_path / "cuda.json")[1]
    assert rows["external-memory / CUDA: throughput, 1920x1080, batch 3"][0] == "0.500"
    assert rows["external-memory / CUDA: paced, 1920x1080, batch 1"][0] == "-"


@pytest.mark.parametrize("more_us, share", [(29, "1.000"), (1000, "0.000")])
def test_two_paced_runs_are_held_against_each_other(tmp_path, more_us, share):
    first = Result(ROOT / "results" / "h100-vsync.json")
    for case in first.ok:
        case["cost_us"] += more_us
    (tmp_path / "run.json").write_text(json.dumps(first.data))
    rows = ratios(first.path, tmp_path / "run.json")[1]
    assert rows["second run: paced costs within 10% or 30 us"][0] == share


def test_a_run_beside_another_program_has_no_winner(bench):
    assert "No winner" in bench.call("show", ROOT / "results/checks/h200-disturbed.json").stdout


def test_the_gate_does_not_judge_a_disturbed_run(bench):
    said = bench.call("compare", ROOT / "results/h200.json",
                      ROOT / "results/checks/h200-disturbed.json", "--fail-slower", 10).stdout
    assert "4 cannot be judged" in " ".join(said.split()) and "regressed" not in said


def verdicts(bench, first, second):
    done = bench.call("compare", first, ROOT / "results" / second, "--format", "json")
    return {case["name"]: case["results"][1]["verdict"]
            for case in json.loads(done.stdout)["cases"] if len(case["results"]) == 2}


def test_two_runs_on_one_gpu_get_few_false_verdicts(bench):
    first = Result(ROOT / "results/checks/h100-first.json")
    found = list(verdicts(bench, first.path, "checks/h100-second.json").values())
    assert len(found) == len(first.cases)
    assert found.count("faster") + found.count("slower") <= 0.05 * len(found)


def test_a_slower_build_is_caught_on_a_gpu(bench):
    found = verdicts(bench, ROOT / "results/checks/h200-second.json", "checks/h200-slower.json")
    assert found["mapped-pbo/abs-diff/rgba8/1024x1024/latency"] == "slower"
    assert found["external-memory/abs-diff/rgba8/1024x1024/latency"] == "same"


@pytest.mark.parametrize("striped, line", [(600, ["0.600", "met"]), (800, ["0.800", "MISSED"])])
def test_a_ratio_is_held_against_its_target(tmp_path, striped, line):
    data = Result(H100).data
    for case in data["cases"]:
        case["median_us"] = striped if case["strategy"] == "striped" else 1000
    (tmp_path / "run.json").write_text(json.dumps(data))
    ratio, *_, verdict = ratios(tmp_path / "run.json")[1]["striped / mapped-pbo"]
    assert [ratio, verdict] == line


def test_a_ratio_without_its_cases_is_not_measured():
    row = ratios(H100)[1]["mapped-pbo's frames per second, depth 3 / depth 1"]
    assert " ".join(row) == "- at least 1.50 not measured"


def test_a_run_repeats_itself_exactly():
    rows = ratios(H100, H100)[1]
    assert rows["second run: typical change in median"][0] == "0.000"
    assert rows["second run: 95% intervals that overlap"][0] == "1.000"


def test_another_file_is_refused():
    done, rows = ratios(ROOT / "results" / "schema.json")
    assert (done.returncode, rows) == (2, {}) and "not a readable result file" in done.stderr
